package dev.coedpilot.engine.model;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.text.Cancellation;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Answers a recent call again from memory, and passes on only the new parts of a job. */
final class RecentCalls implements LineModel, EditModel, AnswerScorer {
    private static final int REMEMBERED = 512;

    private final Models models;
    private final Map<Passage, List<LineOdds>> labels = new RecentlyUsed<>(REMEMBERED);
    private final Map<Search, List<Answer>> answers = new RecentlyUsed<>(REMEMBERED);
    private final Map<Draft, Double> scores = new RecentlyUsed<>(REMEMBERED);

    private record Search(Question question, int count) {}

    private record Draft(Question question, List<String> lines) {}

    RecentCalls(Models models) {
        this.models = models;
    }

    @Override
    public List<LineOdds> label(Prompt prompt, Window window) {
        return labelAll(List.of(new Passage(prompt, window)), Cancellation.NEVER)
                .get(0);
    }

    @Override
    public List<List<LineOdds>> labelAll(List<Passage> passages, Cancellation cancellation) {
        return recall(
                labels,
                passages,
                models.lines().batch(),
                unknown -> models.lines().labelAll(unknown, cancellation));
    }

    @Override
    public List<Answer> answer(Question question, int count, Cancellation cancellation) {
        return answers.computeIfAbsent(
                new Search(question, count), search -> models.edits().answer(question, count, cancellation));
    }

    @Override
    public double probability(Question question, List<String> lines) {
        return probabilities(question, List.of(lines), Cancellation.NEVER).get(0);
    }

    @Override
    public List<Double> probabilities(Question question, List<List<String>> texts, Cancellation cancellation) {
        return recall(
                scores,
                texts.stream().map(lines -> new Draft(question, lines)).toList(),
                texts.size(),
                unknown -> models.scorer()
                        .probabilities(
                                question, unknown.stream().map(Draft::lines).toList(), cancellation));
    }

    private static <K, V> List<V> recall(Map<K, V> memory, List<K> keys, int batch, Function<List<K>, List<V>> model) {
        // A large job can push its own earlier parts out of the memory.
        Map<K, V> known = new HashMap<>();
        keys.forEach(key -> known.computeIfAbsent(key, memory::get));
        List<K> unknown =
                keys.stream().filter(key -> !known.containsKey(key)).distinct().toList();
        for (int start = 0; start < unknown.size(); start += batch) {
            List<K> part = unknown.subList(start, Math.min(start + batch, unknown.size()));
            Iterator<V> values = model.apply(part).iterator();
            part.forEach(key -> known.put(key, values.next()));
            part.forEach(key -> memory.put(key, known.get(key)));
        }
        return keys.stream().map(key -> requireNonNull(known.get(key))).toList();
    }
}
