package dev.coedpilot.engine.index;

/** What the index can be asked for. */
public record Term(Kind kind, String text) {
    public enum Kind {
        /** A whole name, in its own case. */
        NAME,
        /** One of {@link Names#words}. */
        WORD
    }

    public static Term name(String name) {
        return new Term(Kind.NAME, name);
    }

    public static Term word(String word) {
        return new Term(Kind.WORD, word);
    }

    /** Two terms may share a key. That only makes a line look a little more related than it is. */
    int key() {
        return kind == Kind.NAME ? text.hashCode() : ~text.hashCode();
    }
}
