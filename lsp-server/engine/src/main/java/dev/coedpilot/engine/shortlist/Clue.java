package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.index.Term;
import java.util.Locale;

/** A term that links other lines to an edit or to the description. */
public record Clue(Term term, Role role, double weight) {
    /** What the term had to do with its source. */
    public enum Role {
        REMOVED,
        KEPT,
        ADDED,
        /** On a line beside the edit. */
        NEARBY,
        /** On the line that opens the function or class around the edit. */
        HEADING,
        DESCRIBED;

        private final String label = name().toLowerCase(Locale.ROOT);

        String label() {
            return label;
        }
    }
}
