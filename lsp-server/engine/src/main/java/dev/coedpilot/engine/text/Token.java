package dev.coedpilot.engine.text;

/**
 * A name, a number or a sign. Strings and comments are split like code, since a rename reaches into them.
 *
 * @param start its column, in UTF-16 units
 */
public record Token(String text, Kind kind, Zone zone, int line, int start) {
    public enum Kind {
        NAME,
        NUMBER,
        SIGN
    }

    /** A string's quotes and a comment's marker are inside it. */
    public enum Zone {
        CODE,
        STRING,
        COMMENT
    }

    public int end() {
        return start + text.length();
    }

    public boolean isName() {
        return kind == Kind.NAME;
    }

    /** Whether it has this text and is neither in a string nor in a comment. */
    public boolean isCode(String code) {
        return zone == Zone.CODE && text.equals(code);
    }
}
