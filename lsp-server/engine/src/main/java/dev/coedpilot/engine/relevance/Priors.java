package dev.coedpilot.engine.relevance;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.shortlist.Candidate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes prompts of the prior edits that matter most for a place. */
public final class Priors {
    private final Moment moment;
    private final InputMeter meter;

    public Priors(Moment moment, InputMeter meter) {
        this.moment = moment;
        this.meter = meter;
    }

    /** For writing the text of one place. */
    public Prompt forPlace(Change place) {
        Set<String> names = Names.in(place.subject());
        Map<Edit, Double> relevance = new HashMap<>();
        moment.recentEdits().forEach(edit -> relevance.put(edit, relevance(edit, place.path(), names)));
        return prompt(moment.recentEdits().stream()
                .sorted(Comparator.comparingDouble(edit -> -relevance.getOrDefault(edit, 0.0)))
                .toList());
    }

    /** For many windows to share: the edits that led to the best of them, then the latest. */
    public Prompt forWindows(List<Candidate> candidates) {
        Stream<Edit> causes = candidates.stream().flatMap(candidate -> candidate.lead().edit().stream());
        return prompt(
                Stream.concat(causes, moment.recentEdits().stream()).distinct().toList());
    }

    /** Shared names and nearness, weighed much as when priors were chosen for the model's training. */
    private static double relevance(Edit edit, String path, Set<String> names) {
        Change change = edit.change();
        Set<String> changed = Names.onlyIn(change.before(), change.after());
        changed.addAll(Names.onlyIn(change.after(), change.before()));
        Set<String> all = Names.in(change.subject());
        all.addAll(changed);
        return all.stream().filter(names::contains).count() / (all.size() + 2.0)
                + 0.3 * Math.min(changed.stream().filter(names::contains).count(), 2)
                + (edit.path().equals(path) ? 0.2 : 0);
    }

    /** Oldest first, so that prompts start alike and share the back end's work on that start. */
    private Prompt prompt(List<Edit> byImportance) {
        List<Change> fitting =
                meter.priorsThatFit(byImportance.stream().map(Edit::change).toList());
        return new Prompt(
                moment.description(),
                byImportance.stream()
                        .filter(edit -> fitting.contains(edit.change()))
                        .sorted(Comparator.comparingInt(Edit::age).reversed())
                        .map(Edit::change)
                        .distinct()
                        .toList());
    }
}
