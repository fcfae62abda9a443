package dev.coedpilot.engine.model;

import java.util.List;

/** Rates text that the model did not write itself. */
@FunctionalInterface
public interface AnswerScorer {
    /**
     * The probability that the model would answer with exactly these lines.
     *
     * @throws BadInputException if the place is more than the model can read
     */
    double probability(Question question, List<String> lines);
}
