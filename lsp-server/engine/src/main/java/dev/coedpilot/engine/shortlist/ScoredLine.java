package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.FileLine;
import java.util.Optional;

/**
 * A line's chances by its features alone: of being replaced, and of an insertion within a line of the gap after it.
 *
 * @param cause the edit that it is most closely tied to; empty for the description
 */
public record ScoredLine(FileLine at, Optional<Edit> cause, Features features, double replace, double insert) {
    /** The chance of some change here. One insertion counts for three gaps. */
    double worth() {
        return replace + insert / 2;
    }
}
