package dev.coedpilot.engine.syntax;

/** Characters {@code start} up to but not including {@code end} of a {@link SourceFile}'s content. */
public record Span(int start, int end) {
    public Span {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("not a span: " + start + " to " + end);
        }
    }

    public static Span at(int offset) {
        return new Span(offset, offset);
    }

    public boolean isEmpty() {
        return start == end;
    }

    public boolean contains(int offset) {
        return start <= offset && offset < end;
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }

    /** Whether they share a character, or one is a point strictly inside the other. */
    public boolean overlaps(Span other) {
        return start < other.end && other.start < end;
    }

    public Span movedBy(int characters) {
        return new Span(start + characters, end + characters);
    }

    /** The smallest that holds both. */
    public Span union(Span other) {
        return new Span(Math.min(start, other.start), Math.max(end, other.end));
    }
}
