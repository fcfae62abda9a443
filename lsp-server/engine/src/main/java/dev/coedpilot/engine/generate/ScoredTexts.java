package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.pattern.Rewrites.Draft;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The texts for one place. A draft counts for more than the model gives it, as the model misses plain repeats. */
final class ScoredTexts {
    private static final double TRUST = 30;

    private final Map<List<String>, Entry> entries = new LinkedHashMap<>();

    /** @param trust how many times its probability counts */
    private record Entry(double probability, double trust) {}

    void addDraft(Draft draft, double probability) {
        // The model's doubts multiply, so ten right lines in a row would be as unlikely as one wrong one.
        entries.putIfAbsent(
                draft.lines(),
                draft.isSound()
                        ? new Entry(Math.pow(probability, 1.0 / draft.rewrites()), TRUST)
                        : new Entry(probability, 1));
    }

    void addAnswer(Answer answer) {
        entries.putIfAbsent(answer.lines(), new Entry(answer.probability(), 1));
    }

    /** Whether all the texts that are not in it yet could not together outweigh its best. */
    boolean isSettled() {
        return entries.values().stream().anyMatch(entry -> entry.probability() * entry.trust() > rest());
    }

    private double rest() {
        return Math.max(
                1 - entries.values().stream().mapToDouble(Entry::probability).sum(), 0);
    }

    /** Best first. With the texts that are not in it, the probabilities add up to 1. */
    List<Answer> ranked() {
        double total = rest()
                + entries.values().stream()
                        .mapToDouble(entry -> entry.probability() * entry.trust())
                        .sum();
        return entries.entrySet().stream()
                .map(text -> new Answer(
                        text.getKey(),
                        text.getValue().probability() * text.getValue().trust() / total))
                .sorted(Comparator.comparingDouble(Answer::probability).reversed())
                .toList();
    }
}
