package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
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

    /** The same for several texts, as one job. */
    default List<Double> probabilities(Question question, List<List<String>> texts, Cancellation cancellation) {
        List<Double> probabilities = new ArrayList<>();
        for (List<String> lines : texts) {
            cancellation.check();
            probabilities.add(probability(question, lines));
        }
        return probabilities;
    }
}
