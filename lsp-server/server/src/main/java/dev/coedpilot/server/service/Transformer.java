package dev.coedpilot.server.service;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.AnswerScorer;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.inference.service.Jobs;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the service runs, and how much of it at once.
 *
 * @param windows how many go into one pass
 * @param searches how many share their passes
 */
public record Transformer(
        LineModel lines,
        Function<List<LocalModel.Search>, List<List<Answer>>> answers,
        AnswerScorer scorer,
        int windows,
        int searches) {
    public static Transformer of(LocalModel model) {
        return new Transformer(
                model,
                batch -> model.answerAll(batch, Cancellation.NEVER),
                model,
                model.placement().batch(),
                model.placement().searches());
    }

    List<Jobs.Labels> locate(List<Jobs.Locate> jobs) {
        Iterator<List<LineOdds>> labels = lines.labelAll(
                        jobs.stream().flatMap(job -> job.passages().stream()).toList(), Cancellation.NEVER)
                .iterator();
        List<Jobs.Labels> results = new ArrayList<>();
        for (Jobs.Locate job : jobs) {
            results.add(new Jobs.Labels(
                    Stream.generate(labels::next).limit(job.passages().size()).toList()));
        }
        return results;
    }

    List<Jobs.Answers> generate(List<Jobs.Generate> jobs) {
        return answers
                .apply(jobs.stream()
                        .map(job -> new LocalModel.Search(job.question(), job.count()))
                        .toList())
                .stream()
                .map(Jobs.Answers::new)
                .toList();
    }

    List<Jobs.Scores> score(List<Jobs.Score> jobs) {
        return jobs.stream()
                .map(job -> new Jobs.Scores(scorer.probabilities(job.question(), job.texts(), Cancellation.NEVER)))
                .toList();
    }
}
