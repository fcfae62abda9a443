package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.shortlist.Candidate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spends the token budget: which windows the model reads, and after which prior edits. */
final class ReadingPlan {
    /** Each prompt costs as much as several windows, so a step has few. */
    private static final int MAX_PROMPTS = 2;

    private ReadingPlan() {}

    record Reading(Prompt prompt, Candidate candidate, Window window) {}

    /** Readings with one prompt stand together. The best candidate is read even if it alone is over the budget. */
    static List<Reading> of(Priors priors, List<Candidate> candidates, int budget) {
        InputMeter meter = priors.meter();
        Map<Prompt, List<Reading>> readings = new LinkedHashMap<>();
        int spent = 0;
        for (int rank = 0; rank < candidates.size(); rank++) {
            Candidate candidate = candidates.get(rank);
            Optional<Prompt> shared = readings.keySet().stream()
                    .filter(prompt -> suits(prompt, candidate))
                    .findFirst();
            if (shared.isEmpty() && readings.size() == MAX_PROMPTS) {
                continue;
            }
            List<Candidate> rest = candidates.subList(rank, candidates.size());
            Prompt prompt = shared.orElseGet(() -> priors.forWindows(rest.stream()
                    .filter(other -> readings.keySet().stream().noneMatch(earlier -> suits(earlier, other)))
                    .toList()));
            Window window = priors.moment().window(candidate.path(), candidate.lines());
            int cost = meter.tokens(window) + (readings.containsKey(prompt) ? 0 : meter.tokens(prompt));
            if (spent == 0 || spent + cost <= budget) {
                spent += cost;
                readings.computeIfAbsent(prompt, unused -> new ArrayList<>())
                        .add(new Reading(prompt, candidate, window));
            } else if (shared.isPresent()) {
                break;
            }
        }
        return readings.values().stream().flatMap(List::stream).toList();
    }

    private static boolean suits(Prompt prompt, Candidate candidate) {
        return candidate
                .lead()
                .edit()
                .map(edit -> prompt.priors().contains(edit.change()))
                .orElse(true);
    }
}
