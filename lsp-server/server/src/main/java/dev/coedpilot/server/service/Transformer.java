package dev.coedpilot.server.service;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.AnswerScorer;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.inference.LocalModel;
import java.util.List;
import java.util.function.BiFunction;

/**
 * What the service runs, and how much of it at once.
 *
 * @param windows how many go into one pass
 * @param searches how many share their passes
 */
public record Transformer(
        LineModel lines,
        BiFunction<List<LocalModel.Search>, Cancellation, List<List<Answer>>> answers,
        AnswerScorer scorer,
        int windows,
        int searches) {
    /** A text to score. */
    record Candidate(Question question, List<String> lines) {}

    public static Transformer of(LocalModel model) {
        return new Transformer(
                model,
                model::answerAll,
                model,
                model.placement().batch(),
                model.placement().searches());
    }

    List<Double> score(List<Candidate> candidates, Cancellation cancellation) {
        return candidates.stream()
                .flatMap(text -> scorer.probabilities(text.question(), List.of(text.lines()), cancellation).stream())
                .toList();
    }
}
