package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.pattern.Rewrites.Draft;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The texts for one place. A draft counts for more than the model gives it, as the model misses plain repeats. */
final class Pool {
    private static final double TRUST = 30;

    private final Map<List<String>, Entry> entries = new LinkedHashMap<>();

    /** @param trust how many times its probability counts */
    private record Entry(double probability, double trust) {}

    void addDraft(Draft draft, double probability) {
        entries.putIfAbsent(draft.lines(), new Entry(probability, draft.isSound() ? TRUST : 1));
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
