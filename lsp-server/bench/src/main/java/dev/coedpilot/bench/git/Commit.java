package dev.coedpilot.bench.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A commit as a job to redo.
 *
 * @param message its first line
 * @param files the changed ones, as they were before
 * @param project the whole project before it, which takes much longer to read
 * @param hunks at their places before the commit; as read, in the order of their paths and lines
 * @param unrelated the hunks of another commit, to be done after the first target
 */
public record Commit(
        String repository,
        String id,
        String message,
        Map<String, Text> files,
        Supplier<Snapshot> project,
        List<CommitHunk> hunks,
        List<CommitHunk> unrelated) {

    /** Gives the same numbers in every run. */
    public Random random(String purpose) {
        return new Random(UUID.nameUUIDFromBytes((id + purpose).getBytes(UTF_8)).getLeastSignificantBits());
    }

    public Commit shuffled() {
        List<CommitHunk> order = new ArrayList<>(hunks);
        Collections.shuffle(order, random("order"));
        return inOrder(order);
    }

    public Commit startingAt(CommitHunk first) {
        return inOrder(
                Stream.concat(Stream.of(first), hunks.stream()).distinct().toList());
    }

    public Commit inOrder(List<CommitHunk> order) {
        return new Commit(repository, id, message, files, project, order, unrelated);
    }

    /** @param before at least the changed files */
    public Commit within(Snapshot before) {
        return new Commit(repository, id, message, files, () -> before, hunks, unrelated);
    }

    public Commit unmixed() {
        return new Commit(repository, id, message, files, project, hunks, List.of());
    }

    public Commit describedAs(String text) {
        return new Commit(repository, id, text, files, project, hunks, unrelated);
    }

    /** With the hunks of the first of the other commits that can be made here whole; unchanged if none can. */
    public Commit mixedWith(List<Commit> others) {
        Snapshot before = project.get();
        return others.stream()
                .map(other -> other.hunks.stream()
                        .map(hunk -> moved(hunk, other, before))
                        .toList())
                .filter(moved -> moved.stream().allMatch(Optional::isPresent))
                .findFirst()
                .map(moved -> new Commit(
                        repository,
                        id,
                        message,
                        files,
                        () -> before,
                        hunks,
                        moved.stream().flatMap(Optional::stream).toList()))
                .orElse(this);
    }

    private Optional<CommitHunk> moved(CommitHunk hunk, Commit other, Snapshot before) {
        String path = hunk.place().path();
        return before.find(path)
                .flatMap(text -> Diff.between(requireNonNull(other.files.get(path)), text)
                        .follow(hunk.place().range()))
                .filter(range -> hunks.stream()
                        .noneMatch(own -> own.place().path().equals(path)
                                && own.place().range().distanceTo(range) < 2))
                .map(range -> new CommitHunk(new Place(path, range), hunk.lines()));
    }
}
