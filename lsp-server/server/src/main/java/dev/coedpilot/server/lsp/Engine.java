package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.settings.LlmSettings;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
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

    private final Function<Path, Backend> loader;
    private final Supplier<Settings> settings;
    private final Llm llm;
    private final StatusReporter status;
    private final Clock clock;
    private @Nullable ProjectIndex index;
    private Backend backend = Backend.NONE;
    private @Nullable Path pack;
    private @Nullable Failure failure;
    private @Nullable Tuned tuned;

    private record Failure(String cause, Instant time) {}

    private record Tuned(Tuning tuning, LlmSettings llm, Predictor predictor) {}

    Engine(Function<Path, Backend> loader, Supplier<Settings> settings, Llm llm, StatusReporter status, Clock clock) {
        this.llm = llm;
        this.loader = loader;
        this.settings = settings;
        this.status = status;
        this.clock = clock;
    }

    /** The job runs a second time, without the model, if the first time fails. */
    <T> T run(Function<Predictor, T> job) {
        Predictor first = predictor();
        try {
            return job.apply(first);
        } catch (CancellationException | BadInputException | ResponseErrorException expected) {
            throw expected;
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            if (failure != null) {
                throw e;
            }
            LOG.error("A prediction failed", e);
            fail("the model failed: " + e);
            return job.apply(predictor());
        }
    }

    /** By rules and the shipped model. */
    Revision revise(Remark remark, Cancellation cancellation) {
        return run(unused -> new Reviewer(new RuleInterpreter(backend.models())).revise(remark, cancellation));
    }

    /** For a request that patterns could not answer. */
    void requireModel() {
        if (failure != null) {
            throw new BadInputException(failure.cause());
        }
    }

    private Predictor predictor() {
        Settings now = settings.get();
        if (!now.model().equals(pack)
                || (failure != null && clock.instant().isAfter(failure.time().plus(RETRY)))) {
            load(now.model());
        }
        if (index == null) {
            index = new ProjectIndex(new Embeddings());
        }
        if (tuned == null
                || !tuned.tuning().equals(now.tuning())
                || !tuned.llm().equals(now.llm())) {
            tuned = new Tuned(
                    now.tuning(), now.llm(), new Predictor(llm.aheadOf(backend.models()), now.tuning(), index));
        }
        return tuned.predictor();
    }

    private void load(Path folder) {
        unload();
        pack = folder;
        try {
            backend = status.during(StatusReporter.State.STARTING, () -> loader.apply(folder));
            failure = null;
            status.modelWorks();
        } catch (BadInputException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    private void fail(String cause) {
        unload();
        failure = new Failure(cause, clock.instant());
        status.modelFailed(cause);
    }

    private void unload() {
        Backend loaded = backend;
        backend = Backend.NONE;
        tuned = null;
        loaded.release().run();
    }

    /** Frees the model and the index. A later job loads them again. */
    @Override
    public void close() {
        unload();
        pack = null;
        index = null;
    }
}
