package dev.coedpilot.engine.context;

import dev.coedpilot.engine.index.Term;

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
        DECLARATION,
        DESCRIBED
    }
}
