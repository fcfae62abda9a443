package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The paper's test of the file locator: one hunk is the edit, and the files with the other hunks stand among twice as
 * many files of code as the commit changes, drawn from the rest of the project.
 */
public record FileSample(PredictionContext context, List<String> paths, Set<String> changed, String edited) {
    public static FileSample of(Commit commit, ProjectIndex index, DependencyModel dependencies) {
        PartialCommit partial = PartialCommit.start(commit.shuffled());
        Set<String> changed = partial.pending().stream()
                .map(hunk -> hunk.place().path())
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> others = new ArrayList<>(partial.snapshot().files().keySet().stream()
                .filter(path -> FileName.of(path).isCode() && !commit.files().containsKey(path))
                .toList());
        Collections.shuffle(others, commit.random("files"));
        index.update(partial.snapshot(), Cancellation.NEVER);
        return new FileSample(
                PredictionContext.of(partial.input(""), Scope.PROJECT, index, dependencies, Cancellation.NEVER),
                Stream.concat(
                                changed.stream(),
                                others.stream().limit(2L * commit.files().size()))
                        .toList(),
                changed,
                commit.shuffled().hunks().get(0).place().path());
    }
}
