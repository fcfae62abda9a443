package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.server.lsp.StatusReporter.State;
import dev.coedpilot.server.settings.Settings;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that touches the project and the model. It takes its work in the order of the client's messages, so
 * a request is answered for everything sent before it. After a pause in typing it runs a round, which renews the flags.
 */
final class Analysis implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Analysis.class);
    private static final Duration PAUSE = Duration.ofMillis(400);

    /** Long enough for the first start, which unpacks the native libraries. */
    private static final Duration WAIT_AT_EXIT = Duration.ofSeconds(20);

    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "coedpilot-analysis"));
    private final Project project;
    private final Flags flags;
    private final StatusReporter status;
    private final Settings settings;

    /** Only the round with the latest number may go on. */
    private final AtomicLong latestRound = new AtomicLong();

    private @Nullable LocalModel model;
    private @Nullable Predictor predictor;
    private @Nullable BadInputException loadFailure;

    /** Work that needs the model. */
    interface Job<T> {
        T run(Project project, Predictor predictor, Cancellation cancellation);
    }

    Analysis(Project project, Flags flags, StatusReporter status, Settings settings) {
        this.project = project;
        this.flags = flags;
        this.status = status;
        this.settings = settings;
    }

    /** Loads the model and indexes the project ahead of the first edit. */
    void warmUp() {
        submit(Duration.ZERO, () -> {
            Predictor loaded = predictor();
            status.report(State.INDEXING);
            loaded.prepare(project.moment("", thread::isShutdown).snapshot(), thread::isShutdown);
            status.report(State.READY);
        });
    }

    void tell(Consumer<Project> change) {
        submit(Duration.ZERO, () -> change.accept(project));
    }

    /** Cancels the round that is running or waiting. */
    void startRoundAfterPause() {
        long number = latestRound.incrementAndGet();
        submit(PAUSE, () -> round(() -> latestRound.get() != number || thread.isShutdown()));
    }

    /** The job goes ahead of any round. Cancelling the future cancels it. */
    <T> CompletableFuture<T> request(Job<T> job) {
        CompletableFuture<T> result = new CompletableFuture<>();
        submit(Duration.ZERO, () -> {
            try {
                result.complete(job.run(project, predictor(), () -> result.isDone() || thread.isShutdown()));
            } catch (RuntimeException | Error e) {
                LOG.debug("A request failed", e);
                result.completeExceptionally(Errors.from(e));
            }
        });
        startRoundAfterPause();
        return result;
    }

    private void round(Cancellation cancellation) {
        cancellation.check();
        Predictor loaded = predictor();
        Moment moment = project.moment("", cancellation);
        Set<String> found = new HashSet<>();
        if (!moment.edits().isEmpty()) {
            status.report(State.WORKING);
            // Each flag goes out as soon as its fixes are written, so that asking for them never waits.
            loaded.suggestions(moment, Location::flagged, cancellation).forEachOrdered(suggestion -> {
                cancellation.check();
                Flag flag = new Flag(
                        project.idOf(suggestion.place(), moment),
                        suggestion,
                        moment.snapshot().text(suggestion.place().path()));
                found.add(flag.id());
                flags.put(flag);
            });
        }
        cancellation.check();
        flags.retain(found);
        status.report(State.READY);
    }

    private Predictor predictor() {
        if (loadFailure != null) {
            throw loadFailure;
        }
        if (predictor == null) {
            status.report(State.STARTING);
            try {
                model = LocalModel.load(settings.model());
            } catch (BadInputException e) {
                loadFailure = e;
                throw e;
            }
            predictor = new Predictor(model.models(), settings.tuning());
        }
        return predictor;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private void submit(Duration delay, Runnable task) {
        thread.schedule(() -> runAndReport(task), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void runAndReport(Runnable task) {
        try {
            task.run();
        } catch (CancellationException e) {
            LOG.trace("A later message took over", e);
        } catch (BadInputException e) {
            status.failed(String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            LOG.error("The analysis failed", e);
            status.failed("internal error: " + e);
        }
    }

    /** Waits for the model's current call, as ending the JVM in the middle of one can crash it. */
    @Override
    public void close() {
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        thread.shutdown();
        try {
            if (thread.awaitTermination(WAIT_AT_EXIT.toSeconds(), TimeUnit.SECONDS) && model != null) {
                model.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
