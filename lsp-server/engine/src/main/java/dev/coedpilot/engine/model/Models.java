package dev.coedpilot.engine.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The back ends that one engine runs on. */
public record Models(
        InputMeter meter, LineModel lines, EditModel edits, AnswerScorer scorer, DependencyModel dependencies) {
    private static final int REMEMBERED_CALLS = 512;

    /** The same models, answering a recent call again from memory. For use by one thread at a time. */
    public Models remembering() {
        record LabelCall(Prompt prompt, Window window) {}
        record AnswerCall(Question question, int count) {}
        record ScoreCall(Question question, List<String> lines) {}
        Map<ScoreCall, Double> scores = new RecentCalls<>();
        Map<LabelCall, List<LineOdds>> labels = new RecentCalls<>();
        Map<AnswerCall, List<Answer>> answers = new RecentCalls<>();
        return new Models(
                meter,
                (prompt, window) ->
                        labels.computeIfAbsent(new LabelCall(prompt, window), call -> lines.label(prompt, window)),
                (question, count, cancellation) -> answers.computeIfAbsent(
                        new AnswerCall(question, count), call -> edits.answer(question, count, cancellation)),
                (question, text) -> scores.computeIfAbsent(
                        new ScoreCall(question, text), call -> scorer.probability(question, text)),
                dependencies);
    }

    private static final class RecentCalls<K, V> extends LinkedHashMap<K, V> {
        RecentCalls() {
            super(16, 0.75f, true);
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > REMEMBERED_CALLS;
        }
    }
}
