package dev.coedpilot.server.lsp;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.DjlRuntime;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.Failover;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.settings.ComputeSettings;
import dev.coedpilot.server.settings.LlmSettings;
import dev.coedpilot.server.settings.Settings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a predictor that fits the settings. While the model is failing, that is one for patterns alone. */
final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    /** Loading is slow, and what has failed once mostly fails again. */
    private static final Duration RETRY = Duration.ofMinutes(5);

    private final Function<LocalSetup, Backend> loader;
    private final Supplier<Settings> settings;
    private final Llm llm;
    private final StatusReporter status;
    private final Clock clock;
    private final Stopwatch stopwatch;
    private @Nullable ProjectIndex index;
    private Backend local = Backend.NONE;
    private @Nullable LocalSetup setup;
    private @Nullable Route route;
    /** Why there is no model. */
    private @Nullable String failure;
    /** When to load again what has failed. */
    private Instant retry = Instant.MAX;

    private @Nullable Tuned tuned;

    private record Route(Optional<ServiceAddress> service, Failover failover) {}

    private record Tuned(Models models, Tuning tuning, LlmSettings llm, Predictor predictor) {}

    Engine(
            Function<LocalSetup, Backend> loader,
            Supplier<Settings> settings,
            Llm llm,
            StatusReporter status,
            Clock clock,
            Stopwatch stopwatch) {
        this.stopwatch = stopwatch;
        this.llm = llm;
        this.loader = loader;
        this.settings = settings;
        this.status = status;
        this.clock = clock;
    }

    <T> T run(Function<Predictor, T> job) {
        return onBackend(backend -> job.apply(predictor(backend)));
    }

    /** By rules and the shipped model. */
    Revision revise(ReviewRequest request, Cancellation cancellation) {
        return onBackend(backend -> new Reviewer(new RuleInterpreter(backend.models())).revise(request, cancellation));
    }

    /** A job that fails runs again: on the processor after a GPU that the user did not insist on, or else without the model. */
    private <T> T onBackend(Function<Backend, T> job) {
        Failover failover = failover();
        try {
            return failover.run(job);
        } catch (CancellationException | BadInputException | ResponseErrorException expected) {
            throw expected;
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            if (failure != null) {
                throw e;
            }
            LOG.error("A prediction failed", e);
            if (local.isOnGpu() && requireNonNull(setup).device() == ComputeSettings.Device.AUTO) {
                load(setup.onProcessor(), LocalSetup.withoutGpu(DjlRuntime.rootCause(e)));
                // Another program may have held its memory only for a while.
                retry = clock.instant().plus(RETRY);
            } else {
                fail("the model failed: " + e);
            }
            return onBackend(job);
        }
    }

    /** For a request that patterns could not answer. */
    void requireModel() {
        if (failure != null) {
            throw new BadInputException(failure);
        }
    }

    private Failover failover() {
        Settings now = settings.get();
        if (!LocalSetup.of(now).equals(setup) || clock.instant().isAfter(retry)) {
            setup = LocalSetup.of(now);
            load(setup, "");
        }
        // A service does not stand in for the local tokenizer and dependency model.
        Optional<ServiceAddress> service = now.compute().service().filter(unused -> failure == null);
        if (route == null || !route.service().equals(service)) {
            route = new Route(service, new Failover(local, service, clock, status::runsOn));
        }
        return route.failover();
    }

    private Predictor predictor(Backend backend) {
        Settings now = settings.get();
        Tuning tuning = now.tuning(backend.budget());
        if (index == null) {
            index = new ProjectIndex(new Embeddings());
        }
        if (tuned == null || !tuned.equals(new Tuned(backend.models(), tuning, now.llm(), tuned.predictor()))) {
            tuned = new Tuned(
                    backend.models(),
                    tuning,
                    now.llm(),
                    new Predictor(llm.aheadOf(backend.models()), tuning, index, stopwatch));
        }
        return tuned.predictor();
    }

    private void load(LocalSetup wanted, String note) {
        unload();
        try {
            local = status.during(StatusReporter.State.STARTING, () -> loader.apply(wanted))
                    .noting(note);
            failure = null;
            retry = Instant.MAX;
            status.modelWorks();
        } catch (BadInputException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    private void fail(String cause) {
        unload();
        failure = cause;
        retry = clock.instant().plus(RETRY);
        status.modelFailed(cause);
    }

    private void unload() {
        Backend loaded = local;
        local = Backend.NONE;
        route = null;
        tuned = null;
        loaded.release().run();
    }

    /** Frees the model and the index. A later job loads them again. */
    @Override
    public void close() {
        unload();
        setup = null;
        index = null;
    }
}
