package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.text.LineRange;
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

    public boolean collidesWith(Place other) {
        return path.equals(other.path) && range.collidesWith(other.range);
    }
}
