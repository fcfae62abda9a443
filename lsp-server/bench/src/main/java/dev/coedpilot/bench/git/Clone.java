package dev.coedpilot.bench.git;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.engine.workspace.SourceFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevTree;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/** Reads the commits of a git repository, bare or not. Several threads may use it. */
public final class Clone implements AutoCloseable {
    private static final Pattern PINNED = Pattern.compile("(.+)@([0-9a-f]{40})");

    private final String name;
    private final String head;
    private final Repository repository;

    /** The files of the last project read, most of which the next one shares. Soft, as a run may have a hundred clones. */
    private SoftReference<Map<ObjectId, Optional<Text>>> lastTexts = new SoftReference<>(Map.of());

    private final Map<String, Boolean> admitted = new HashMap<>();

    /** @param given its folder, perhaps with {@code @} and the full id of the commit to read from in place of HEAD */
    public Clone(Path given) {
        Matcher pinned = PINNED.matcher(given.toString());
        boolean isPinned = pinned.matches();
        Path folder = isPinned ? Path.of(pinned.group(1)) : given;
        head = isPinned ? pinned.group(2) : Constants.HEAD;
        try {
            repository = Git.open(folder.toFile()).getRepository();
            name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        } catch (IOException e) {
            throw new BadInputException("not a git repository: " + folder, e);
        }
    }

    public String name() {
        return name;
    }

    /** Newest first, those that change nothing of the code but lines in at most so many existing files. */
    Stream<Commit> commits(int maxFiles) {
        try {
            ObjectId start = repository.resolve(head);
            if (start == null || !repository.getObjectDatabase().has(start)) {
                throw new BadInputException(name + " has no commit " + head);
            }
            return StreamSupport.stream(
                            new Git(repository).log().add(start).call().spliterator(), false)
                    .filter(commit -> commit.getParentCount() == 1)
                    .flatMap(commit -> read(commit, maxFiles).stream());
        } catch (GitAPIException | IOException e) {
            throw new BadInputException("cannot read the history of " + name + ": " + e.getMessage(), e);
        }
    }

    /** Empty if the clone lacks it, or if it adds or deletes a file of code. */
    Optional<Commit> commit(String id) {
        try {
            ObjectId object = ObjectId.fromString(id);
            return repository.getObjectDatabase().has(object)
                    ? read(repository.parseCommit(object), Integer.MAX_VALUE)
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Commit> read(RevCommit commit, int maxFiles) {
        try (TreeWalk walk = new TreeWalk(repository)) {
            RevTree parent = repository.parseCommit(commit.getParent(0)).getTree();
            walk.addTree(parent);
            walk.addTree(commit.getTree());
            walk.setRecursive(true);
            walk.setFilter(TreeFilter.ANY_DIFF);
            List<DiffEntry> code = DiffEntry.scan(walk).stream()
                    .filter(file -> FileName.of(file.getOldPath()).isCode()
                            || FileName.of(file.getNewPath()).isCode())
                    .toList();
            if (code.size() > maxFiles
                    || code.stream().anyMatch(file -> file.getChangeType() != DiffEntry.ChangeType.MODIFY)) {
                return Optional.empty();
            }
            Map<String, Text> files = new HashMap<>();
            List<CommitHunk> hunks = new ArrayList<>();
            for (DiffEntry file : code) {
                Optional<Text> before = text(file.getOldId().toObjectId());
                Optional<Text> after = text(file.getNewId().toObjectId());
                if (before.isEmpty() || after.isEmpty() || !SourceFilter.admitsPath(file.getOldPath())) {
                    return Optional.empty();
                }
                files.put(file.getOldPath(), before.get());
                hunks.addAll(hunks(file.getOldPath(), before.get(), after.get()));
            }
            return hunks.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Commit(
                            name,
                            commit.name(),
                            commit.getShortMessage(),
                            files,
                            () -> project(parent),
                            hunks,
                            List.of()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<CommitHunk> hunks(String path, Text before, Text after) {
        return Diff.between(before, after).hunks().stream()
                .filter(hunk -> !Change.of(path, before, hunk.before(), after.lines(hunk.after()))
                        .isOnlyWhiteSpace())
                .map(hunk -> new CommitHunk(new Place(path, hunk.before()), after.lines(hunk.after())))
                .toList();
    }

    private synchronized Snapshot project(RevTree tree) {
        Map<String, Text> files = new HashMap<>();
        Map<ObjectId, Optional<Text>> texts = Objects.requireNonNullElse(lastTexts.get(), Map.of());
        Map<ObjectId, Optional<Text>> read = new HashMap<>();
        try (TreeWalk walk = new TreeWalk(repository)) {
            walk.addTree(tree);
            walk.setRecursive(true);
            while (walk.next()) {
                String path = walk.getPathString();
                if ((walk.getRawMode(0) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE
                        && admitted.computeIfAbsent(path, SourceFilter::admitsPath)) {
                    ObjectId id = walk.getObjectId(0);
                    Optional<Text> text = texts.containsKey(id) ? texts.get(id) : text(id);
                    read.put(id, text);
                    text.ifPresent(content -> files.put(path, content));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lastTexts = new SoftReference<>(read);
        return new Snapshot(files);
    }

    /** Empty for a file that the engine would not read, or that a partial clone lacks. */
    private Optional<Text> text(ObjectId id) throws IOException {
        if (!repository.getObjectDatabase().has(id)) {
            return Optional.empty();
        }
        ObjectLoader blob = repository.open(id);
        return blob.getSize() > SourceFilter.MAX_FILE_BYTES
                ? Optional.empty()
                : FileContent.decode(blob.getCachedBytes(SourceFilter.MAX_FILE_BYTES))
                        .map(FileContent::text)
                        .filter(SourceFilter::admitsText);
    }

    @Override
    public void close() {
        repository.close();
    }
}
