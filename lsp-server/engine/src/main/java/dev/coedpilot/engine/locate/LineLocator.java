package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.locate.ReadingPlan.Reading;
import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.relevance.PriorEditSelector;
import dev.coedpilot.engine.relevance.PromptBuilder;
import dev.coedpilot.engine.shortlist.CandidateWindow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spends the token budget: which of the shortlisted windows the transformer reads, and after which prior edits. */
public record LineLocator(Models models, PriorEditSelector selector) {
    /** Each prompt costs as much as several windows, so a prediction has few. */
    private static final int MAX_PROMPTS = 2;

    /** Windows with one prompt stand together. The best one is read even if it alone is over the budget. */
    public ReadingPlan plan(PredictionInput input, List<CandidateWindow> candidates, int budget) {
        PromptBuilder prompts = new PromptBuilder(input, selector, models.meter());
        InputMeter meter = models.meter();
        Map<Prompt, List<Reading>> readings = new LinkedHashMap<>();
        int spent = 0;
        for (int rank = 0; rank < candidates.size(); rank++) {
            CandidateWindow candidate = candidates.get(rank);
            Optional<Prompt> shared = readings.keySet().stream()
                    .filter(prompt -> suits(prompt, candidate))
                    .findFirst();
            if (shared.isEmpty() && readings.size() == MAX_PROMPTS) {
                continue;
            }
            List<CandidateWindow> rest = candidates.subList(rank, candidates.size());
            Prompt prompt = shared.orElseGet(() -> prompts.forWindows(rest.stream()
                    .filter(other -> readings.keySet().stream().noneMatch(earlier -> suits(earlier, other)))
                    .toList()));
            Window window = input.window(candidate.path(), candidate.lines());
            int cost = meter.tokens(window) + (readings.containsKey(prompt) ? 0 : meter.tokens(prompt));
            if (spent == 0 || spent + cost <= budget) {
                spent += cost;
                readings.computeIfAbsent(prompt, unused -> new ArrayList<>())
                        .add(new Reading(prompt, candidate, window));
            } else if (shared.isPresent()) {
                break;
            }
        }
        return new ReadingPlan(
                models.lines(), readings.values().stream().flatMap(List::stream).toList());
    }

    private static boolean suits(Prompt prompt, CandidateWindow candidate) {
        return candidate
                .cause()
                .map(edit -> prompt.priors().contains(edit.change()))
                .orElse(true);
    }
}
