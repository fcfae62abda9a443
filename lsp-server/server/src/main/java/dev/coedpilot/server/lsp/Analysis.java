package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.predict.Stopwatch.Stage;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.report.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All work on the project and the model, on one thread and in the order of the client's messages, so a request is
 * answered for everything sent before it. After a pause in typing it runs a round, which renews the flags.
 */
final class Analysis implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Analysis.class);

    /** While there are flags, how often it looks for what no client need report: a commit, or a change on disk. */
    private static final Duration WATCH = Duration.ofSeconds(3);

    private final Worker worker;
    private final Project project;
    private final Engine engine;
    private final Flags flags;
    private final StatusReporter status;
    private final Configuration configuration;
    private final Tracing tracing;

    /** Only the round with the latest number may go on. */
    private final AtomicLong latestRound = new AtomicLong();

    private Runnable withdrawRound = () -> {};
    private Runnable withdrawWatch = () -> {};
    private volatile boolean isRoundAsked;
    private volatile boolean isRoundWaiting;

    /** A round that is cut short leaves its early flags for the next to check, and so the work is not over. */
    private boolean hasUncheckedFlags;

    interface Job<T> {
        T run(Project project, Engine engine, Cancellation cancellation);
    }

    Analysis(
            Project project,
            Engine engine,
            Flags flags,
            StatusReporter status,
            Configuration configuration,
            Tracing tracing) {
        this.tracing = tracing;
        this.project = project;
        this.engine = engine;
        this.flags = flags;
        this.status = status;
        this.configuration = configuration;
        worker = new Worker(status);
    }

    /** Reads new folders, loads the model and indexes the project, ahead of the first edit. */
    void warmUp(Collection<Path> roots, Supplier<IndexingProgress> display) {
        worker.submit(() -> {
            if (!isEnabled()) {
                flags.clear();
                flags.clearComments();
                hasUncheckedFlags = false;
                engine.close();
                status.report(StatusReporter.State.OFF);
                return;
            }
            status.report(StatusReporter.State.STARTING);
            try (IndexingProgress progress = display.get()) {
                progress.report("reading the project", 0);
                roots.forEach(root -> project.seed(root, worker::isEnding));
                Snapshot files = project.input(worker::isEnding).snapshot();
                progress.report("loading the model", 30);
                engine.run(predictor -> {
                    status.report(StatusReporter.State.INDEXING);
                    progress.report("indexing " + Printable.count(files.files().size(), "file"), 60);
                    predictor.prepare(files, worker::isEnding);
                    return predictor;
                });
            }
            tracing.finished("start");
            reportRest();
        });
    }

    void tell(Consumer<Project> change) {
        worker.submit(() -> change.accept(project));
    }

    /** The same for a keystroke, which a later one in its file may stand in for. */
    void tellTyped(String path, Consumer<Project> change) {
        worker.submitReplaceable(path, () -> tracing.stopwatch().run(Stage.KEYSTROKES, () -> change.accept(project)));
    }

    /** Cancels the round that is running or waiting. */
    void startRoundAfterPause() {
        startRound(Duration.ofMillis(configuration.now().editor().pause()));
    }

    /** The same at once, even if the settings allow no round unasked. */
    void startAskedRound() {
        isRoundAsked = true;
        startRound(Duration.ZERO);
    }

    /** For news that can come in floods, as from a build: it waits for the running round, and delays no other. */
    void recheckIf(Predicate<Project> matters) {
        tell(own -> {
            if (matters.test(own) && !isRoundWaiting) {
                startRoundAfterPause();
            }
        });
    }

    CompletableFuture<Void> predict() {
        tell(Project::wake);
        CompletableFuture<Set<String>> found = submit(
                (own, unused, cancellation) -> renewFlags(Pause.of(Duration.ZERO), unchecked -> {}, cancellation));
        worker.submit(this::expectNoRound);
        return then(found, ids -> null);
    }

    /** The job goes ahead of any round. Cancelling the future cancels it. */
    <T> CompletableFuture<T> request(Job<T> job) {
        CompletableFuture<T> result = submit(job);
        startRoundAfterPause();
        return result;
    }

    /** For a short job. It disturbs no round, so a view can ask as often as it likes. */
    <T> CompletableFuture<T> look(Job<T> job) {
        requireEnabled();
        return enqueue(job);
    }

    /** Unlike {@code thenApply}, it passes the client's cancellation back. */
    static <T, R> CompletableFuture<R> then(CompletableFuture<T> first, Function<T, R> next) {
        CompletableFuture<R> result = first.thenApply(next);
        Replies.ignore(result.whenComplete((value, error) -> first.cancel(false)));
        return result;
    }

    void requireEnabled() {
        if (!isEnabled()) {
            throw Errors.of(ResponseErrorCode.RequestFailed, "CoEdPilot is turned off by its setting `enabled`");
        }
    }

    private <T> CompletableFuture<T> submit(Job<T> job) {
        requireEnabled();
        latestRound.incrementAndGet();
        return enqueue(job);
    }

    private <T> CompletableFuture<T> enqueue(Job<T> job) {
        CompletableFuture<T> result = new CompletableFuture<>();
        worker.submit(() -> {
            try {
                Cancellation cancellation = () -> result.isDone() || worker.isEnding();
                cancellation.check();
                T answer = job.run(project, engine, cancellation);
                tracing.finished("request");
                result.complete(answer);
            } catch (RuntimeException | Error e) {
                LOG.debug("A request failed", e);
                result.completeExceptionally(Errors.from(e));
            }
        });
        return result;
    }

    private synchronized void startRound(Duration delay) {
        long number = latestRound.incrementAndGet();
        isRoundWaiting = true;
        withdrawRound.run();
        Pause pause = Pause.of(delay);
        withdrawRound = worker.schedule(
                pause.untilHeadStart(), () -> round(pause, () -> latestRound.get() != number || worker.isEnding()));
    }

    private void round(Pause pause, Cancellation cancellation) {
        isRoundWaiting = false;
        cancellation.check();
        if (isEnabled() && (isRoundAsked || configuration.now().editor().automatic())) {
            renewFlags(pause, this::putEarly, cancellation);
            isRoundAsked = false;
            tracing.finished("round");
        } else {
            expectNoRound();
        }
    }

    private void putEarly(Flag flag) {
        hasUncheckedFlags = true;
        flags.putEarly(flag);
    }

    private void expectNoRound() {
        if (hasUncheckedFlags) {
            hasUncheckedFlags = false;
            reportRest();
        }
    }

    private void reportRest() {
        status.report(hasUncheckedFlags ? StatusReporter.State.WORKING : StatusReporter.State.READY);
    }

    /** Early flags are not for a request, as no round need follow one that is cancelled. */
    private Set<String> renewFlags(Pause pause, Consumer<Flag> onEarly, Cancellation cancellation) {
        try {
            return new Round(project, flags, status, pause, cancellation).run(engine, onEarly);
        } finally {
            hasUncheckedFlags &= cancellation.isCancelled();
            reportRest();
            watchFlags();
        }
    }

    /** For flags that came from no round. */
    void watch() {
        worker.submit(this::watchFlags);
    }

    private void watchFlags() {
        withdrawWatch.run();
        if (!flags.all().isEmpty()) {
            withdrawWatch = worker.schedule(WATCH, () -> {
                boolean hadFollowUps = flags.hasFollowUps();
                project.retire();
                if (hadFollowUps && !flags.hasFollowUps()) {
                    // The edits in other repositories still hold.
                    startRoundAfterPause();
                }
                flags.followAll();
                watchFlags();
            });
        }
    }

    boolean isEnabled() {
        return configuration.now().editor().enabled();
    }

    @Override
    public void close() {
        if (worker.end()) {
            engine.close();
            project.close();
        }
    }
}
