package dev.coedpilot.engine.text;

import java.util.Locale;

/** Lines to replace, or a gap to insert lines into. */
public record Place(String path, LineRange range) {
    public enum Kind {
        INSERT,
        REPLACE;

        /** As users and programs see it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Kind kind() {
        return range.isEmpty() ? Kind.INSERT : Kind.REPLACE;
    }

    /** Whether the two stand for one change: they collide, or are insertions within a line of each other. */
    public boolean isSameAs(Place other) {
        boolean areCloseGaps = range.isEmpty() && other.range.isEmpty() && range.distanceTo(other.range) <= 1;
        return collidesWith(other) || (areCloseGaps && path.equals(other.path));
    }

    public boolean collidesWith(Place other) {
        return path.equals(other.path) && range.collidesWith(other.range);
    }
}
