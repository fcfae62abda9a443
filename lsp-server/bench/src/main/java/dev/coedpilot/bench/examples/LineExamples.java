package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.bench.git.Target;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.shortlist.Spot;
import dev.coedpilot.engine.shortlist.Survey;
import dev.coedpilot.engine.shortlist.Traces;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** For the screen: the seeds at some steps of a commit, with most of those that stay as they are left out. */
final class LineExamples {

    private final ProjectIndex index = new ProjectIndex(new Embeddings());
    private final FileLocator files = new FileLocator();
    private final DependencyModel dependencies;
    private final Table table;
    private final double keptShare;

    LineExamples(DependencyModel dependencies, Table table, double keptShare) {
        this.dependencies = dependencies;
        this.table = table;
        this.keptShare = keptShare;
    }

    void write(Commit commit) {
        Random random = commit.random("lines");
        Sittings.samples(commit).forEach(progress -> write(commit, progress, random));
    }

    private void write(Commit commit, Progress progress, Random random) {
        index.update(progress.snapshot(), Cancellation.NEVER);
        Traces traces = Traces.of(progress.moment(commit.message()), index, dependencies, Cancellation.NEVER);
        Survey survey = new Survey(traces, files, path -> true, Cancellation.NEVER);
        Set<Spot> rewritten = survey.rewrites().all().stream()
                .map(rewrite -> Spot.of(rewrite.place()))
                .collect(Collectors.toSet());
        // Lines that a pattern fits are the hard cases, so more of them are kept.
        ToDoubleFunction<Spot> chance = spot -> replacedLines(progress, spot) > 0
                        || progress.hitBy(spot.asGap()).isPresent()
                ? 1
                : Math.min(1, keptShare * (rewritten.contains(spot) ? 3 : 1));
        List<Spot> spots = survey.seeds().stream()
                .filter(spot -> random.nextDouble() < chance.applyAsDouble(spot))
                .toList();
        List<Evidence> evidence = survey.evidence(spots);
        for (int row = 0; row < spots.size(); row++) {
            Spot spot = spots.get(row);
            table.add(
                    commit,
                    progress.pending().size(),
                    new Evidence()
                            .about("truth")
                            .add("weight", 1 / chance.applyAsDouble(spot))
                            .add("pending", progress.pending().size())
                            .add("inChangedFile", commit.files().containsKey(spot.path()))
                            .add("replacedLines", replacedLines(progress, spot))
                            .add("inserts", progress.hitBy(spot.asGap()).isPresent())
                            .addAll(evidence.get(row)));
        }
    }

    /** The size of the pending hunk that replaces the line; 0 if none does. */
    private static int replacedLines(Progress progress, Spot spot) {
        return progress.pending().stream()
                .map(Target::place)
                .filter(place ->
                        place.path().equals(spot.path()) && place.range().contains(spot.line()))
                .mapToInt(place -> place.range().size())
                .sum();
    }
}
