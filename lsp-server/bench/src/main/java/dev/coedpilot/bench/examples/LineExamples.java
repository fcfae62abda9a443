package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.text.FileLine;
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
        TrainingCommits.samples(commit).forEach(partial -> write(commit, partial, random));
    }

    private void write(Commit commit, PartialCommit partial, Random random) {
        PredictionInput input = partial.input(commit.message());
        SeededLines seeded = SeededLines.of(input, index, dependencies, files);
        Set<FileLine> rewritten = seeded.rewrites().all().stream()
                .map(rewrite -> FileLine.of(rewrite.place()))
                .collect(Collectors.toSet());
        // Lines that a pattern fits and those near an edit are the hard cases, so more of them are kept.
        ToDoubleFunction<FileLine> chance = fileLine -> replacedLines(partial, fileLine) > 0
                        || partial.hitBy(fileLine.asGap()).isPresent()
                ? 1
                : Math.min(
                        1,
                        keptShare
                                * (rewritten.contains(fileLine)
                                                || input.editNear(fileLine.asLine())
                                                        .isPresent()
                                        ? 3
                                        : 1));
        List<FileLine> fileLines = seeded.seeds().stream()
                .filter(fileLine -> random.nextDouble() < chance.applyAsDouble(fileLine))
                .toList();
        List<Features> features = seeded.features().of(fileLines);
        for (int row = 0; row < fileLines.size(); row++) {
            FileLine fileLine = fileLines.get(row);
            table.add(
                    commit,
                    partial.pending().size(),
                    new Features()
                            .about("truth")
                            .add("weight", 1 / chance.applyAsDouble(fileLine))
                            .add("pending", partial.pending().size())
                            .add("hunks", commit.hunks().size())
                            .add("inChangedFile", commit.files().containsKey(fileLine.path()))
                            .add("replacedLines", replacedLines(partial, fileLine))
                            .add("inserts", partial.hitBy(fileLine.asGap()).isPresent())
                            .addAll(features.get(row)));
        }
    }

    /** The size of the pending hunk that replaces the line; 0 if none does. */
    private static int replacedLines(PartialCommit partial, FileLine fileLine) {
        return partial.pending().stream()
                .map(CommitHunk::place)
                .filter(place ->
                        place.path().equals(fileLine.path()) && place.range().contains(fileLine.line()))
                .mapToInt(place -> place.range().size())
                .sum();
    }
}
