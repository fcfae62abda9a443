package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Conflicts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A merge, rebase, cherry-pick or revert that has changed the working tree and is not committed yet. */
final class PendingMerge {
    private static final Logger LOG = LoggerFactory.getLogger(PendingMerge.class);

    private final GitRepository git;
    private final Repository repository;

    PendingMerge(GitRepository git) {
        this.git = git;
        repository = git.repository();
    }

    boolean isUnderWay() throws IOException {
        Path folder = repository.getDirectory().toPath();
        // A rebase that stops for the user to amend a commit has brought in nothing since.
        boolean isRebasing = Files.exists(folder.resolve("rebase-apply"))
                || (Files.exists(folder.resolve("rebase-merge/stopped-sha"))
                        && !Files.exists(folder.resolve("rebase-merge/amend")));
        return isRebasing
                || secondParent().isPresent()
                || repository.resolve(Constants.CHERRY_PICK_HEAD) != null
                || repository.resolve(Constants.REVERT_HEAD) != null;
    }

    /** Empty unless it is a true merge. */
    Optional<ObjectId> secondParent() throws IOException {
        return Stream.ofNullable(repository.readMergeHeads())
                .flatMap(List::stream)
                .findFirst();
    }

    /** The tree that git wrote to the disk, with its conflicts. Empty if it has kept no record of that. */
    Optional<String> result(ObjectId head) throws IOException {
        ObjectId tree = repository.resolve("AUTO_MERGE");
        if (tree != null && repository.getObjectDatabase().has(tree) && isOfThisMerge(tree, head)) {
            return Optional.of(tree.name());
        }
        LOG.warn(
                "No change in {} counts as an edit until the merge is committed, as git has kept no record of what it merged",
                repository.getWorkTree());
        return Optional.empty();
    }

    /** Other programs than git leave the record of an earlier merge in place. What this one changed is in the index. */
    private boolean isOfThisMerge(ObjectId tree, ObjectId head) throws IOException {
        ObjectId committed = repository.parseCommit(head).getTree();
        List<GitRepository.ChangedFile> merged = git.changes(committed, tree);
        DirCache index = repository.readDirCache();
        for (GitRepository.ChangedFile file : merged) {
            if (!isStaged(file.path(), index, committed)
                    && file.after()
                            .get()
                            .map(Conflicts::in)
                            .filter(own -> !own.isEmpty())
                            .isEmpty()) {
                return false;
            }
        }
        return !merged.isEmpty();
    }

    private boolean isStaged(String path, DirCache index, ObjectId committed) throws IOException {
        DirCacheEntry entry = index.getEntry(path);
        try (TreeWalk old = TreeWalk.forPath(repository, path, committed)) {
            if (entry == null || old == null) {
                return entry != null || old != null;
            }
            return !entry.isMerged()
                    || !entry.getObjectId().equals(old.getObjectId(0))
                    || entry.getRawMode() != old.getRawMode(0);
        }
    }
}
