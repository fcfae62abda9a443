package dev.coedpilot.engine.shortlist;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.dependency.Dependencies;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.text.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Gathers all the evidence about lines that needs no transformer. */
public final class Survey {
    /** A nearby edit is a line's lead, unless a rewrite or a clue this strong names another. */
    private static final double STRONG_CLUE = 0.3;

    private final Traces traces;
    private final Rewrites rewrites;
    private final List<Spot> seeds;
    private final PatternWitness patterns;
    private final List<Witness> witnesses;
    private final Map<String, Dependencies.Ties> ties = new HashMap<>();

    /** @param scope the paths that may be searched */
    public Survey(Traces traces, FileLocator locator, Predicate<String> scope, Cancellation cancellation) {
        this.traces = traces;
        Moment moment = traces.moment();
        rewrites = Patterns.find(moment, traces.index(), scope, cancellation);
        Map<String, Double> files = locator.scores(
                traces,
                moment.snapshot().files().keySet().stream().filter(scope).toList());
        seeds = traces.leads().isEmpty() ? List.of() : Seeds.of(traces, rewrites, files, locator.threshold());
        patterns = new PatternWitness(traces, rewrites);
        witnesses = List.of(
                new NameWitness(traces),
                new LikenessWitness(traces),
                new PlaceWitness(traces, files),
                new ShapeWitness(traces),
                new EditWitness(traces, this::leadOf),
                patterns,
                this::describeTies);
    }

    public Traces traces() {
        return traces;
    }

    public Rewrites rewrites() {
        return rewrites;
    }

    /** The lines that are worth a look. */
    public List<Spot> seeds() {
        return seeds;
    }

    /** One entry for each spot. */
    public List<Evidence> evidence(List<Spot> spots) {
        ties.putAll(traces.dependencies()
                .of(spots.stream()
                        .map(traces::line)
                        .filter(line -> !ties.containsKey(line))
                        .toList()));
        return spots.stream()
                .map(spot -> {
                    Evidence evidence = new Evidence();
                    witnesses.forEach(witness -> witness.describe(spot, evidence));
                    return evidence;
                })
                .toList();
    }

    /** What a line is most closely tied to. */
    public Lead leadOf(Spot spot) {
        Optional<Edit> edit = patterns.best(spot).flatMap(Rewrite::source).or(() -> nearEdit(spot));
        // The leads start with the recent edits, in the order of their ages.
        return traces.leads().get(edit.map(Edit::age).orElse(traces.clues().lead(spot)));
    }

    private Optional<Edit> nearEdit(Spot spot) {
        return traces.clues().of(spot) > STRONG_CLUE
                ? Optional.empty()
                : traces.moment().editNear(spot.asLine());
    }

    private void describeTies(Spot spot, Evidence evidence) {
        Dependencies.Ties own = requireNonNull(ties.get(traces.line(spot)));
        for (Dependencies.Side side : Dependencies.Side.values()) {
            evidence.about("dependencyUses").add(side.name(), own.uses().getOrDefault(side, Double.NaN));
            evidence.about("dependencyUsedBy").add(side.name(), own.usedBy().getOrDefault(side, Double.NaN));
        }
    }
}
