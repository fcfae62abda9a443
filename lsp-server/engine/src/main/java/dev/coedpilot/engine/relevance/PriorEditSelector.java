package dev.coedpilot.engine.relevance;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Place;
import java.util.List;

/** Picks the prior edits that the model should read for a place. */
@FunctionalInterface
public interface PriorEditSelector {
    /** Most important first. */
    List<Edit> select(PredictionInput input, Place place);
}
