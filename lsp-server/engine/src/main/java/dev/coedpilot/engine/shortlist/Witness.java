package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;

/** One source of evidence about lines. It adds the same measures for every line. */
interface Witness {
    void describe(Spot spot, Evidence evidence);
}
