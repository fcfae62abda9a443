package dev.coedpilot.server.backend;

import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.Masking;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.settings.LlmSettings;
import dev.coedpilot.server.settings.Settings;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Predicts and revises on a loaded model as the settings ask: behind the model service and the LLM, if there are any.
 * Every front end gets its predictor here. For use by one thread at a time.
 */
public final class Engine implements AutoCloseable {
    private final Backend local;
    private final Supplier<Settings> settings;
    private final Llm llm;
    private final Clock clock;
    private final Consumer<Backend> onUse;
    private final ProjectIndex index;
    private final Stopwatch stopwatch;
    private final Masking masking = new Masking(this::textOf);
    private @Nullable Route route;
    private @Nullable Tuned tuned;

    /** While it is being revised. Its code may be in no index. */
    private @Nullable ReviewRequest reviewed;

    private record Route(Optional<ServiceAddress> service, Failover failover) {}

    private record Tuned(Models models, Tuning tuning, LlmSettings llm, Predictor predictor) {}

    /**
     * @param local is released when this closes
     * @param onUse is told of each change of the back end, before it is used
     * @param index may outlive it, and serve the next
     */
    public Engine(
            Backend local,
            Supplier<Settings> settings,
            Llm llm,
            Clock clock,
            Consumer<Backend> onUse,
            ProjectIndex index,
            Stopwatch stopwatch) {
        this.local = local;
        this.settings = settings;
        this.llm = llm;
        this.clock = clock;
        this.onUse = onUse;
        this.index = index;
        this.stopwatch = stopwatch;
    }

    public boolean isOnGpu() {
        return local.isOnGpu();
    }

    /** The job runs a second time if the model service fails midway. */
    public <T> T predict(Function<Predictor, T> job) {
        return failover().run(backend -> job.apply(predictor(backend)));
    }

    /** By rules and the shipped model. */
    public Revision revise(ReviewRequest request, Cancellation cancellation) {
        reviewed = request;
        try {
            return failover()
                    .run(backend -> new Reviewer(new RuleInterpreter(backend.models())).revise(request, cancellation));
        } finally {
            reviewed = null;
        }
    }

    /** The file that the running job takes its excerpts from. A predictor indexes its input first. */
    private Optional<Text> textOf(String path) {
        return reviewed != null ? Optional.of(reviewed.code()) : index.text(path);
    }

    private Failover failover() {
        // A service does not stand in for the local tokenizer and dependency model.
        Optional<ServiceAddress> service = settings.get()
                .compute()
                .service()
                .filter(unused -> local.models().hasTransformer());
        if (route == null || !route.service().equals(service)) {
            route = new Route(service, new Failover(local, service, masking, clock, onUse));
        }
        return route.failover();
    }

    private Predictor predictor(Backend backend) {
        Settings now = settings.get();
        Tuning tuning = now.tuning(backend.budget());
        if (tuned == null || !tuned.equals(new Tuned(backend.models(), tuning, now.llm(), tuned.predictor()))) {
            tuned = new Tuned(
                    backend.models(),
                    tuning,
                    now.llm(),
                    new Predictor(llm.aheadOf(backend.models(), masking), tuning, index, stopwatch));
        }
        return tuned.predictor();
    }

    @Override
    public void close() {
        local.release().run();
    }
}
