package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.WorkingTree;
import dev.coedpilot.protocol.CommentsParams;
import dev.coedpilot.protocol.CommentsResult;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.review.PullRequestComments;
import dev.coedpilot.server.review.ReviewThread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a file of review comments into flags. */
final class Comments {
    private final Documents documents;
    private final Roots roots;
    private final Flags flags;
    private final Analysis analysis;
    private final Revisions revisions;

    /** Only the load with the latest number may go on. */
    private long latestLoad;

    private long lastId;

    private record Placed(ReviewThread thread, ReviewRequest request) {}

    Comments(Documents documents, Roots roots, Flags flags, Analysis analysis, Revisions revisions) {
        this.documents = documents;
        this.roots = roots;
        this.flags = flags;
        this.analysis = analysis;
        this.revisions = revisions;
    }

    CompletableFuture<CommentsResult> load(@Nullable CommentsParams params) {
        if (params == null || params.uri() == null) {
            throw Errors.invalidParams("uri is required");
        }
        Path file = Roots.file(Roots.pathOf(params.uri()))
                .orElseThrow(() -> Errors.invalidParams("not a file's URI: " + params.uri()));
        long load = nextLoad();
        return revisions.start(asked -> {
            if (!Files.isRegularFile(file)) {
                throw new BadInputException("there is no file " + file);
            }
            return show(PullRequestComments.read(file), file, () -> asked.isCancelled() || !isLatest(load));
        });
    }

    synchronized CompletableFuture<Void> clear() {
        nextLoad();
        flags.clearComments();
        return CompletableFuture.completedFuture(null);
    }

    private CommentsResult show(PullRequestComments read, Path file, Cancellation cancellation) {
        List<Path> tops = tops(file);
        List<Placed> placed = new ArrayList<>();
        List<String> skipped = new ArrayList<>(read.skipped());
        for (ReviewThread thread : read.threads()) {
            cancellation.check();
            try {
                placed.add(new Placed(thread, place(thread, tops)));
            } catch (BadInputException e) {
                skipped.add(thread.place() + ": " + e.getMessage());
            }
        }
        unlessCancelled(cancellation, flags::clearComments);
        // Suggestion blocks take no time, so they show first.
        placed.sort(Comparator.comparing(
                each -> each.request().comment().suggestions().isEmpty()));
        for (Placed each : placed) {
            Revision revision = revisions.revise(
                    each.thread().mayAskGit() ? Revisions.withChangeFromGit(each.request()) : each.request(),
                    cancellation);
            unlessCancelled(
                    cancellation,
                    () -> flags.putComment(
                            Flag.ofComment(++lastId, each.thread().author(), each.request(), revision)));
        }
        analysis.watch();
        return new CommentsResult(
                placed.size(), skipped.stream().map(Printable::line).toList());
    }

    /** The folders from which a comment's path may count, those around the comments' own file first. */
    private List<Path> tops(Path file) {
        return Stream.concat(
                        roots.folders().stream().sorted(Comparator.comparing(root -> !file.startsWith(root))),
                        Optional.ofNullable(file.getParent()).stream())
                .flatMap(folder -> Stream.concat(WorkingTree.topOf(folder).stream(), Stream.of(folder)))
                .distinct()
                .toList();
    }

    /** In the first file of its path that has its lines. */
    private ReviewRequest place(ReviewThread thread, List<Path> tops) {
        List<Document> files = tops.stream()
                .flatMap(top -> thread.fileUnder(top).stream())
                .flatMap(file -> documents.findByUri(file.toUri().toString()).stream())
                .filter(revisions::admits)
                .toList();
        BadInputException fault = new BadInputException(
                "the workspace has no such file, or it is ignored, excluded, generated, too large or secret");
        for (Document document : files) {
            try {
                return thread.on(document.path(), document.text());
            } catch (BadInputException e) {
                fault = e;
            }
        }
        throw fault;
    }

    private synchronized long nextLoad() {
        return ++latestLoad;
    }

    private synchronized boolean isLatest(long load) {
        return load == latestLoad;
    }

    private synchronized void unlessCancelled(Cancellation cancellation, Runnable change) {
        cancellation.check();
        change.run();
    }
}
