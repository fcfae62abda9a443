package dev.coedpilot.bench.git;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.GitRepository;
import dev.coedpilot.engine.workspace.GitRepository.ChangedFile;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.engine.workspace.SourceFilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the commits of a git repository into jobs to redo. Several threads may use it. */
public final class Clone implements AutoCloseable {
    private static final Pattern PINNED = Pattern.compile("(.+)@([0-9a-f]{40})");

    private final String name;
    private final String head;
    private final GitRepository git;

    /** @param given its folder, perhaps with {@code @} and the full id of the commit to read from in place of HEAD */
    public Clone(Path given) {
        Matcher pinned = PINNED.matcher(given.toString());
        boolean isPinned = pinned.matches();
        Path folder = isPinned ? Path.of(pinned.group(1)) : given;
        head = isPinned ? pinned.group(2) : "HEAD";
        git = GitRepository.open(folder);
        name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }

    public String name() {
        return name;
    }

    /** Newest first, those that change nothing of the code but lines in at most so many existing files. */
    Stream<Commit> commits(int maxFiles) {
        return log().flatMap(commit -> read(commit, maxFiles, file -> false).stream());
    }

    /** The same with their changes to other files that were there before, such as manuals, and with hunks of any length. */
    public Stream<Commit> commitsWithAllText(int maxFiles) {
        return log().flatMap(commit -> read(commit, maxFiles, Clone::isOtherText).stream());
    }

    /** A commit of any size, as the project before and after it. */
    public record WholeCommit(String id, String summary, Supplier<Snapshot> before, Supplier<Snapshot> after) {}

    /** Newest first, those that change code. Those of which a partial clone lacks a changed file are left out. */
    public Stream<WholeCommit> wholeCommits() {
        return log().filter(this::hasWholeChangeOfCode)
                .map(commit -> new WholeCommit(
                        commit.id(),
                        commit.summary(),
                        () -> git.snapshot(commit.parents().get(0)),
                        () -> git.snapshot(commit.id())));
    }

    private boolean hasWholeChangeOfCode(GitRepository.Commit commit) {
        List<ChangedFile> code = git.changes(commit.parents().get(0), commit.id()).stream()
                .filter(file -> FileName.of(file.path()).isCode() && SourceFilter.admitsPath(file.path()))
                .toList();
        return !code.isEmpty()
                && code.stream()
                        .allMatch(file -> Stream.of(file.before(), file.after())
                                        .filter(side -> side.get().isPresent())
                                        .count()
                                == (file.isModified() ? 2 : 1));
    }

    private Stream<GitRepository.Commit> log() {
        return git.log(git.find(head).orElseThrow(() -> new BadInputException(name + " has no commit " + head)))
                .filter(commit -> commit.parents().size() == 1);
    }

    /** Empty if the clone lacks it, or if it adds or deletes a file of code. */
    Optional<Commit> commit(String id) {
        return git.find(id).flatMap(commit -> read(commit, Integer.MAX_VALUE, file -> false));
    }

    /** A commit's changes of manuals, configuration and the like, at their places before it. */
    public List<CommitHunk> hunksOutsideCode(String id) {
        return git.find(id).flatMap(commit -> read(commit, Integer.MAX_VALUE, Clone::isOtherText)).stream()
                .flatMap(commit -> commit.hunks().stream())
                .filter(hunk -> !FileName.of(hunk.place().path()).isCode())
                .toList();
    }

    private static boolean isOtherText(ChangedFile file) {
        return file.isModified() && SourceFilter.admitsPath(file.path());
    }

    /** @param isWanted tells which files count apart from code */
    private Optional<Commit> read(GitRepository.Commit commit, int maxFiles, Predicate<ChangedFile> isWanted) {
        String parent = commit.parents().get(0);
        List<ChangedFile> code = git.changes(parent, commit.id()).stream()
                .filter(file -> FileName.of(file.path()).isCode() || isWanted.test(file))
                .toList();
        if (code.size() > maxFiles || !code.stream().allMatch(ChangedFile::isModified)) {
            return Optional.empty();
        }
        Map<String, Text> files = new HashMap<>();
        List<CommitHunk> hunks = new ArrayList<>();
        for (ChangedFile file : code) {
            Optional<Text> before = file.before().get();
            Optional<Text> after = file.after().get();
            if (before.isPresent() && after.isPresent() && SourceFilter.admitsPath(file.path())) {
                files.put(file.path(), before.get());
                hunks.addAll(hunks(file.path(), before.get(), after.get()));
            } else if (FileName.of(file.path()).isCode()) {
                return Optional.empty();
            }
        }
        return hunks.isEmpty()
                ? Optional.empty()
                : Optional.of(new Commit(
                        name, commit.id(), commit.summary(), files, () -> git.snapshot(parent), hunks, List.of()));
    }

    private static List<CommitHunk> hunks(String path, Text before, Text after) {
        return Diff.between(before, after).hunks().stream()
                .filter(hunk -> !Change.of(path, before, hunk.before(), after.lines(hunk.after()))
                        .isOnlyWhiteSpace())
                .map(hunk -> new CommitHunk(new Place(path, hunk.before()), after.lines(hunk.after())))
                .toList();
    }

    @Override
    public void close() {
        git.close();
    }
}
