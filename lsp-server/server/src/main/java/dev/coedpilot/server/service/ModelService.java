package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.Jobs;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Routes HTTP requests to the model. No thread waits for a job, so a full queue does not hold up the health check. */
public final class ModelService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ModelService.class);
    private static final int OK = 200;

    private static final int BACKLOG = 512;
    private static final String HEALTH = "/health";
    private static final String JSON = "application/json";

    /** The JDK's server reads these once. It has no limits of its own. */
    private static final Map<String, String> SERVER_OPTIONS = Map.of(
            "sun.net.httpserver.nodelay", "true",
            "sun.net.httpserver.maxReqTime", "20",
            "sun.net.httpserver.maxRspTime", "300",
            "jdk.httpserver.maxConnections", "2048");

    /** Bounded by the connections. With a fixed number, a few slow clients could hold them all. */
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private final Metrics metrics = new Metrics();
    private final Admission gate;
    private final JobQueue queue;
    private final Map<String, Route> routes = new HashMap<>();
    private final HttpServer server;

    private record Reply(int status, String type, String body) {
        static Reply of(Object body) {
            return new Reply(OK, JSON, Jobs.write(body));
        }

        static Reply of(Refused refusal) {
            return new Reply(
                    refusal.status(), JSON, Jobs.write(new Jobs.Refusal(String.valueOf(refusal.getMessage()))));
        }
    }

    private interface Handler {
        CompletableFuture<Reply> handle(HttpExchange request) throws IOException;
    }

    private record Route(String method, Handler handler) {}

    /** @throws BadInputException if it cannot listen */
    public ModelService(Transformer model, Jobs.Model description, ServiceLimits limits) {
        gate = new Admission(limits);
        queue = new JobQueue(limits.queue(), metrics, InstantSource.system());
        addQuery(HEALTH, this::health);
        addQuery("/metrics", () -> new Reply(OK, Metrics.CONTENT_TYPE, metrics.text()));
        addQuery(Jobs.MODEL, () -> Reply.of(description));
        addJob(Jobs.LOCATE, Jobs.Locate.class, job -> job.passages().size(), model.windows(), model::locate);
        addJob(Jobs.GENERATE, Jobs.Generate.class, job -> 1, model.searches(), model::generate);
        addJob(Jobs.SCORE, Jobs.Score.class, job -> 1, 1, model::score);
        SERVER_OPTIONS.forEach(System.getProperties()::putIfAbsent);
        try {
            server = HttpServer.create(limits.address(), BACKLOG);
        } catch (IOException e) {
            throw new BadInputException("cannot listen on " + limits + ": " + e.getMessage(), e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        String host = gate.limits().host();
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort();
    }

    private void addQuery(String path, Supplier<Reply> reply) {
        routes.put(path, new Route("GET", request -> CompletableFuture.completedFuture(reply.get())));
    }

    private <I, O> void addJob(
            String path, Class<I> type, ToIntFunction<I> size, int batchSize, Function<List<I>, List<O>> work) {
        JobQueue.Lane<I, O> lane = queue.new Lane<>(path, size, batchSize, work);
        routes.put(
                path,
                new Route(
                        "POST",
                        request -> lane.submit(
                                        gate.read(request.getRequestBody(), type),
                                        Admission.patience(request.getRequestHeaders()))
                                .handleAsync(
                                        (result, refusal) ->
                                                refusal == null ? Reply.of(result) : Reply.of((Refused) refusal),
                                        threads)));
    }

    private Reply health() {
        if (!queue.isHealthy()) {
            throw new Refused(Refused.UNAVAILABLE, "the model is failing, or the service is shutting down");
        }
        return Reply.of(Map.of("status", "ok"));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Sending catches its own failure.
    private void handle(HttpExchange exchange) throws IOException {
        long start = System.nanoTime();
        String path = String.valueOf(exchange.getRequestURI().getPath());
        CompletableFuture<Reply> pending;
        try {
            pending = route(path, exchange).handle(exchange);
        } catch (Refused refusal) {
            Admission.discard(exchange.getRequestBody());
            pending = CompletableFuture.completedFuture(Reply.of(refusal));
        }
        pending.thenAccept(reply -> {
            metrics.answered(routes.containsKey(path) ? path : "other", reply.status(), System.nanoTime() - start);
            send(reply, exchange);
        });
    }

    private Handler route(String path, HttpExchange exchange) {
        if (!path.equals(HEALTH)) {
            gate.authorize(exchange.getRequestHeaders());
        }
        Route route = routes.get(path);
        if (route == null) {
            throw new Refused(Refused.NOT_FOUND, "there is no such route");
        }
        if (!route.method().equals(isHead(exchange) ? "GET" : exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", route.method());
            throw new Refused(Refused.WRONG_METHOD, "this route takes " + route.method());
        }
        return route.handler();
    }

    private static boolean isHead(HttpExchange exchange) {
        return exchange.getRequestMethod().equals("HEAD");
    }

    private static void send(Reply reply, HttpExchange exchange) {
        exchange.getResponseHeaders().set("Content-Type", reply.type());
        if (reply.status() == Refused.TOO_MANY) {
            exchange.getResponseHeaders().set("Retry-After", "1");
        } else if (reply.status() == Refused.UNAUTHORIZED) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
        }
        byte[] body = reply.body().getBytes(UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(reply.status(), isHead(exchange) ? -1 : body.length);
            if (!isHead(exchange)) {
                exchange.getResponseBody().write(body);
            }
        } catch (IOException e) {
            LOG.debug("A client has gone, as one does whose user types on", e);
        }
    }

    /** It answers the jobs that it has taken, and refuses later ones so that a proxy tries another replica. */
    @Override
    public void close() {
        queue.close();
        threads.shutdown();
        JobQueue.awaitEnd(threads);
        server.stop(0);
    }
}
