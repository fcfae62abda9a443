package dev.coedpilot.engine.text;

import java.util.List;

/** New lines for a range. */
public record Replacement(LineRange range, List<String> lines) {
    public Replacement {
        lines = List.copyOf(lines);
    }

    /** Insertions at one gap go together; anything else that collides does not. */
    public boolean clashesWith(Replacement other) {
        return equals(other) || (range.collidesWith(other.range) && !(range.isEmpty() && other.range.isEmpty()));
    }
}
