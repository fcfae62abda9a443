package dev.coedpilot.engine.syntax;

/**
 * One entry of a signature.
 *
 * @param name for a pattern or a separator its text, and empty if it has only a type
 * @param type as it is written; empty if it is not
 * @param span with its modifiers and default
 * @param text how it would be written alone. That is not its span's text where several share a type, as in Go.
 * @param isOptional whether a call may leave it out
 */
public record Parameter(String name, String type, Span span, String text, Passing passing, boolean isOptional) {
    public enum Passing {
        POSITION,
        POSITION_OR_KEYWORD,
        KEYWORD,
        /** It takes the remaining positional arguments. */
        REST,
        /** It takes the remaining keyword arguments. */
        KEYWORD_REST,
        /** No parameter, but a mark between them, such as Python's {@code *}. */
        SEPARATOR
    }

    public boolean takesPosition() {
        return passing == Passing.POSITION || passing == Passing.POSITION_OR_KEYWORD;
    }

    public boolean takesKeyword() {
        return passing == Passing.KEYWORD || passing == Passing.POSITION_OR_KEYWORD;
    }

    public boolean isRequired() {
        return !isOptional && (takesPosition() || takesKeyword());
    }
}
