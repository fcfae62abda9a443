package dev.coedpilot.server.service;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.inference.service.Jobs;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Routes HTTP requests to the model. No thread waits for a job, so a full queue does not hold up the health check. */
public final class ModelService implements AutoCloseable {
    private static final String HEALTH = "/health";

    private final Metrics metrics = new Metrics();
    private final Admission gate;
    private final JobQueue queue;
    private final Map<String, Route> routes = new HashMap<>();
    private final Listener listener;

    private record Route(HttpMethod method, Function<HttpRequest, Router.Handler> handler) {}

    /** @throws BadInputException if it cannot listen */
    public ModelService(Transformer model, Jobs.Model description, ServiceLimits limits) {
        gate = new Admission(limits);
        queue = new JobQueue(limits.queue(), metrics, InstantSource.system());
        addQuery(HEALTH, () -> queue.health().reply());
        addQuery("/metrics", () -> Reply.text(Metrics.CONTENT_TYPE, metrics.text()));
        addQuery(Jobs.MODEL, () -> Reply.of(description));
        addJob(
                Jobs.LOCATE,
                Jobs.Locate.class,
                Jobs.Locate::passages,
                model.windows(),
                model.lines()::labelAll,
                Jobs.Labels::new);
        addJob(
                Jobs.GENERATE,
                Jobs.Generate.class,
                job -> List.of(new LocalModel.Search(job.question(), job.count())),
                model.searches(),
                model.answers(),
                answers -> new Jobs.Answers(answers.get(0)));
        addJob(
                Jobs.SCORE,
                Jobs.Score.class,
                job -> job.texts().stream()
                        .map(text -> new Transformer.Candidate(job.question(), text))
                        .toList(),
                1,
                model::score,
                Jobs.Scores::new);
        listener = new Listener(limits, new Routes(), queue::dropUnwanted);
        queue.start();
    }

    public String url() {
        String host = gate.limits().host();
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + listener.port();
    }

    private void addQuery(String path, Supplier<Reply> reply) {
        routes.put(
                path,
                new Route(HttpMethod.GET, head -> (body, abandonment) -> CompletableFuture.completedFuture(reply)));
    }

    private <J, I, O> void addJob(
            String path,
            Class<J> type,
            Function<J, List<I>> items,
            int batchSize,
            BiFunction<List<I>, Cancellation, List<O>> work,
            Function<List<O>, Object> response) {
        JobQueue.Lane<I, O> lane = queue.new Lane<>(path, batchSize, work);
        routes.put(
                path,
                new Route(
                        HttpMethod.POST,
                        head -> (body, abandonment) -> lane.submit(
                                        items.apply(Admission.read(body, type)),
                                        Patience.of(head.headers().getAll("Prefer")),
                                        abandonment)
                                .handle((outputs, refusal) -> () -> refusal == null
                                        ? Reply.of(response.apply(outputs))
                                        : ((Refused) refusal).reply())));
    }

    private final class Routes implements Router {
        @Override
        public Handler route(HttpRequest head) {
            String path = pathOf(head);
            if (!path.equals(HEALTH)) {
                gate.authorize(head.headers());
            }
            Route route = routes.get(path);
            if (route == null) {
                throw new Refused(Refused.NOT_FOUND, "there is no such route");
            }
            if (!route.method().equals(head.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : head.method())) {
                throw new Refused(
                        Refused.WRONG_METHOD,
                        "this route takes " + route.method(),
                        Map.of("Allow", route.method().name()));
            }
            return route.handler().apply(head);
        }

        @Override
        public void answered(HttpRequest head, int status, long nanos) {
            String path = pathOf(head);
            metrics.answered(routes.containsKey(path) ? path : "other", status, nanos);
        }
    }

    private static String pathOf(HttpRequest head) {
        try {
            return String.valueOf(new URI(head.uri()).getPath());
        } catch (URISyntaxException noPath) {
            return "";
        }
    }

    /** It answers the jobs that it has taken, and refuses later ones so that a proxy tries another replica. */
    @Override
    public void close() {
        queue.close();
        listener.close();
    }
}
