package dev.coedpilot.eclipse.core.model;

/** New text for a range of characters. */
public record Replacement(int offset, int length, String text) {
    /** Two insertions at one offset do not clash. */
    public boolean clashesWith(Replacement other) {
        return offset < other.offset + other.length && other.offset < offset + length;
    }
}
