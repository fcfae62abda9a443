package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;

/** A line's chances by the evidence alone: of being replaced, and of an insertion within a line of the gap after it. */
public record Prospect(Spot spot, Evidence evidence, double replace, double insert) {
    /** The chance of some change here. One insertion counts for three gaps. */
    double worth() {
        return replace + insert / 2;
    }
}
