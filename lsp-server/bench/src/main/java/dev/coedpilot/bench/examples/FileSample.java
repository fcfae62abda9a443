package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.shortlist.Traces;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.FileName;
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
public record FileSample(Traces traces, List<String> paths, Set<String> changed, String edited) {
    public static FileSample of(Commit commit, ProjectIndex index, DependencyModel dependencies) {
        Progress progress = Progress.start(commit.shuffled());
        Set<String> changed = progress.pending().stream()
                .map(target -> target.place().path())
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> others = new ArrayList<>(progress.snapshot().files().keySet().stream()
                .filter(path -> FileName.of(path).isCode() && !commit.files().containsKey(path))
                .toList());
        Collections.shuffle(others, commit.random("files"));
        index.update(progress.snapshot(), Cancellation.NEVER);
        return new FileSample(
                Traces.of(progress.moment(""), index, dependencies, Cancellation.NEVER),
                Stream.concat(
                                changed.stream(),
                                others.stream().limit(2L * commit.files().size()))
                        .toList(),
                changed,
                commit.shuffled().targets().get(0).place().path());
    }
}
