package dev.coedpilot.bench;

import dev.coedpilot.bench.Commit.Target;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.GitRepository;
import dev.coedpilot.engine.workspace.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/** Picks the commits that look like one sitting of editing code: a few small hunks in files that exist already. */
final class CommitPicker implements AutoCloseable {
    private static final int MIN_HUNKS = 2;
    private static final int MAX_HUNKS = 10;
    private static final int MAX_HUNK_LINES = 15;

    private final GitRepository repository;
    private final Git git;

    CommitPicker(Path folder) throws IOException {
        repository = GitRepository.open(folder);
        git = Git.open(repository.top().toFile());
    }

    /** Newest first. */
    Stream<Commit> commits() throws GitAPIException {
        return StreamSupport.stream(git.log().call().spliterator(), false)
                .filter(commit -> commit.getParentCount() == 1)
                .flatMap(commit -> read(commit).stream());
    }

    private Optional<Commit> read(RevCommit commit) {
        List<DiffEntry> code = changedFiles(commit).stream()
                .filter(file -> FileName.of(file.getOldPath()).isCode()
                        || FileName.of(file.getNewPath()).isCode())
                .toList();
        if (code.isEmpty()
                || code.size() > MAX_HUNKS
                || code.stream().anyMatch(file -> file.getChangeType() != DiffEntry.ChangeType.MODIFY)) {
            return Optional.empty();
        }
        Snapshot before = repository.snapshot(commit.getParent(0).name());
        Snapshot after = repository.snapshot(commit.name());
        List<Target> targets = new ArrayList<>();
        for (DiffEntry file : code) {
            String path = file.getOldPath();
            if (before.find(path).isEmpty() || after.find(path).isEmpty()) {
                return Optional.empty();
            }

            for (Hunk hunk : Diff.between(before.text(path), after.text(path)).hunks()) {
                Change change = Change.of(
                        path, before.text(path), hunk.before(), after.text(path).lines(hunk.after()));
                if (!change.isOnlyWhiteSpace()) {
                    targets.add(new Target(new Place(path, hunk.before()), change.after()));
                }
            }
        }
        boolean fits = targets.size() >= MIN_HUNKS
                && targets.size() <= MAX_HUNKS
                && targets.stream()
                        .allMatch(target -> Math.max(
                                        target.place().range().size(),
                                        target.lines().size())
                                <= MAX_HUNK_LINES);
        return fits
                ? Optional.of(new Commit(commit.name(), commit.getShortMessage(), before, targets))
                : Optional.empty();
    }

    private List<DiffEntry> changedFiles(RevCommit commit) {
        try (TreeWalk walk = new TreeWalk(git.getRepository())) {
            walk.addTree(git.getRepository().parseCommit(commit.getParent(0)).getTree());
            walk.addTree(commit.getTree());
            walk.setRecursive(true);
            walk.setFilter(TreeFilter.ANY_DIFF);
            return DiffEntry.scan(walk);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        git.close();
        repository.close();
    }
}
