package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.index.Term;

/** A term that links other lines to an edit or to the description. */
public record Clue(Term term, Role role, double weight) {
    /** What the term had to do with its source. */
    public enum Role {
        REMOVED,
        KEPT,
        ADDED,
        /** On a line beside the edit, or on one that opens a block around it. */
        NEARBY,
        DESCRIBED
    }
}
