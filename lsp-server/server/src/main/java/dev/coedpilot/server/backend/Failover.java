package dev.coedpilot.server.backend;

import dev.coedpilot.engine.model.Masking;
import dev.coedpilot.inference.service.Jobs;
import dev.coedpilot.inference.service.RemoteModel;
import dev.coedpilot.inference.service.ServiceAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs jobs at the model service while that works, and on the local model otherwise. For use by one thread at a time. */
final class Failover {
    private static final Duration FIRST_REST = Duration.ofSeconds(30);
    private static final Duration LONGEST_REST = Duration.ofMinutes(10);

    private final Backend local;
    private final Optional<RemoteModel> service;
    private final Clock clock;
    private final Consumer<Backend> onUse;
    /** Null before the first job. */
    private @Nullable Backend current;
    /** While the service is down: when to ask it again. */
    private @Nullable Instant restEnd;

    private @Nullable CompletableFuture<Jobs.Model> inquiry;
    /** It grows while the service says that it is up and then fails its jobs, as each such try keeps the user waiting. */
    private Duration rest = FIRST_REST;

    private Instant lastFailure = Instant.MIN;

    /** @param onUse is told of each change of the back end, before it is used */
    Failover(Backend local, Optional<ServiceAddress> service, Masking masking, Clock clock, Consumer<Backend> onUse) {
        this.local = local;
        this.service = service.map(address -> new RemoteModel(address, masking));
        this.clock = clock;
        this.onUse = onUse;
    }

    /** If the service fails midway, the whole job runs again here, as its budget may be too much for this machine. */
    <T> T run(Function<Backend, T> job) {
        try {
            return job.apply(backend());
        } catch (RemoteModel.Unavailable e) {
            return job.apply(fallBack(e));
        }
    }

    private Backend backend() {
        if (current == null) {
            return use(service.map(remote -> remote(remote.describe())).orElse(local));
        }
        if (restEnd != null && inquiry == null && clock.instant().isAfter(restEnd)) {
            // No job waits for a service that is likely to be down still.
            inquiry = CompletableFuture.supplyAsync(service.orElseThrow()::describe);
        }
        if (inquiry != null && inquiry.isDone()) {
            CompletableFuture<Jobs.Model> answer = inquiry;
            inquiry = null;
            restEnd = answer.isCompletedExceptionally() ? clock.instant().plus(FIRST_REST) : null;
            return restEnd == null ? use(remote(answer.join())) : current;
        }
        return current;
    }

    private Backend remote(Jobs.Model model) {
        return new Backend(service.orElseThrow().models(local.models()), "remote", model.budget(), "", () -> {});
    }

    private Backend fallBack(RemoteModel.Unavailable failure) {
        boolean isRelapse = clock.instant().isBefore(lastFailure.plus(rest).plus(LONGEST_REST));
        rest = isRelapse ? Collections.min(List.of(rest.multipliedBy(2), LONGEST_REST)) : FIRST_REST;
        lastFailure = clock.instant();
        restEnd = lastFailure.plus(rest);
        return use(
                local.noting("The model service is down, so the local model is used: " + failure.getMessage() + "."));
    }

    private Backend use(Backend backend) {
        current = backend;
        onUse.accept(backend);
        return backend;
    }
}
