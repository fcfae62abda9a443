package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.BranchConfig;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;

/** Finds where the user's own work starts, so that nobody else's changes are taken for their edits. */
public final class BaseRevision {
    private static final Pattern RANGE = Pattern.compile("(.+?)\\.{2,3}(.*)");
    private static final Pattern UPSTREAM = Pattern.compile("^([^@]*|@)@\\{(?i:u|upstream)}");

    private final Repository repository;

    private BaseRevision(Repository repository) {
        this.repository = repository;
    }

    /**
     * The commit or tree to compare a working tree with. That is where {@code HEAD} left the revision, or during a merge
     * what git has made of it. A revision that names no commit is passed through. Empty if there is no telling a merge's
     * changes from the user's.
     *
     * @param top that of the working tree
     */
    public static Optional<String> of(String revision, Path top) {
        try (GitRepository git = GitRepository.ofWorkingTree(top)) {
            return new BaseRevision(git.repository()).find(revision, new PendingMerge(git));
        } catch (IOException e) {
            throw new BadInputException("cannot read " + revision + " in " + top + ": " + e.getMessage(), e);
        }
    }

    private Optional<String> find(String revision, PendingMerge merge) throws IOException {
        Optional<ObjectId> head = commit(Constants.HEAD);
        if (head.isEmpty()) {
            return Optional.of(revision);
        }
        String name = withUpstreamNamed(startOfRange(revision, head.get()));
        Optional<ObjectId> named = commit(name);
        if (named.isEmpty()) {
            return Optional.of(name);
        }
        // What is being merged in will be an ancestor too.
        Optional<ObjectId> incoming = merge.secondParent();
        ObjectId base = named.get();
        if (!isAncestor(base, head.get()) && !(incoming.isPresent() && isAncestor(base, incoming.get()))) {
            base = mergeBase(base, head.get(), name);
        }
        return head.get().equals(base) && merge.isUnderWay() ? merge.result(base) : Optional.of(base.name());
    }

    private String startOfRange(String revision, ObjectId head) throws IOException {
        Matcher range = RANGE.matcher(revision);
        if (!range.matches()) {
            return revision;
        }
        if (!range.group(2).isEmpty() && !commit(range.group(2)).equals(Optional.of(head))) {
            throw new BadInputException(revision + " must end at HEAD, as it is the working tree that is compared");
        }
        return range.group(1);
    }

    private String withUpstreamNamed(String revision) throws IOException {
        Matcher upstream = UPSTREAM.matcher(revision);
        if (!upstream.find()) {
            return revision;
        }
        String branch = upstream.group(1);
        if (branch.matches("|@|HEAD")) {
            branch = Optional.ofNullable(repository.getFullBranch())
                    .filter(name -> name.startsWith(Constants.R_HEADS))
                    .map(Repository::shortenRefName)
                    .orElseThrow(() -> new BadInputException("HEAD is on no branch, so there is no " + revision));
        }
        String tracked = new BranchConfig(repository.getConfig(), branch).getTrackingBranch();
        if (tracked == null) {
            throw new BadInputException("the branch " + branch + " has no upstream, so there is no " + revision);
        }
        return tracked + revision.substring(upstream.end());
    }

    private Optional<ObjectId> commit(String revision) throws IOException {
        try (RevWalk walk = new RevWalk(repository)) {
            ObjectId id = repository.resolve(revision.replaceFirst("^@(?!\\{)", Constants.HEAD));
            return id == null
                    ? Optional.empty()
                    : Optional.of(walk.parseCommit(id).copy());
        } catch (RevisionSyntaxException
                | AmbiguousObjectException
                | IncorrectObjectTypeException
                | MissingObjectException noCommit) {
            return Optional.empty();
        }
    }

    private boolean isAncestor(ObjectId base, ObjectId tip) throws IOException {
        if (base.equals(tip) || isMergedInto(base, tip)) {
            return true;
        }
        // A shallow clone hides the parents of its oldest commits, though their texts name them.
        for (ObjectId oldest : repository.getObjectDatabase().getShallowCommits()) {
            if (repository.getObjectDatabase().has(oldest)
                    && new String(repository.open(oldest).getCachedBytes(), ISO_8859_1)
                            .lines()
                            .takeWhile(line -> !line.isEmpty())
                            .anyMatch(("parent " + base.name())::equals)
                    && isMergedInto(oldest, tip)) {
                return true;
            }
        }
        return false;
    }

    private boolean isMergedInto(ObjectId base, ObjectId tip) throws IOException {
        try (RevWalk walk = new RevWalk(repository)) {
            return walk.isMergedInto(walk.parseCommit(base), walk.parseCommit(tip));
        }
    }

    private ObjectId mergeBase(ObjectId other, ObjectId head, String name) throws IOException {
        try (RevWalk walk = new RevWalk(repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(walk.parseCommit(other));
            walk.markStart(walk.parseCommit(head));
            RevCommit base = walk.next();
            if (base != null) {
                return base;
            }
        }
        throw new BadInputException(
                repository.getObjectDatabase().getShallowCommits().isEmpty()
                        ? name + " and HEAD have no common ancestor"
                        : "this shallow clone lacks the commit at which HEAD left " + name
                                + "; `git fetch --unshallow` gets it");
    }
}
