package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.Cancellation;
import java.util.List;

/** Writes the new text for a place. */
@FunctionalInterface
public interface EditModel {
    /**
     * Distinct answers, most probable first: about {@code count} of them, and never one that was cut off.
     *
     * @throws BadInputException if the place is more than the model can read
     */
    List<Answer> answer(Question question, int count, Cancellation cancellation);
}
