package dev.coedpilot.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** An OpenAI-compatible server on loopback that gives the replies it is handed, in order. */
public final class StubEndpoint implements AutoCloseable {
    /** It keeps the connection open and says nothing. */
    public static final Reply SILENCE = exchange -> {};

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Semaphore arrivals = new Semaphore(0);
    private volatile Reply afterwards = status(400, "{\"error\": \"the stub has no further reply\"}");

    public interface Reply {
        void send(HttpExchange exchange) throws IOException;
    }

    public record Request(String path, String authorization, String body) {}

    public StubEndpoint() throws IOException {
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            arrivals.release();
            Objects.requireNonNullElse(replies.poll(), afterwards).send(exchange);
        });
        server.start();
    }

    public static Reply saying(String text) {
        return saying(text, "stop");
    }

    public static Reply saying(String text, String finishReason) {
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return status(
                200,
                "{\"choices\": [{\"message\": {\"content\": \"" + escaped + "\"}, \"finish_reason\": \"" + finishReason
                        + "\"}]}");
    }

    /** @param headers names and values in turn */
    public static Reply status(int status, String body, String... headers) {
        return exchange -> {
            for (int index = 0; index < headers.length; index += 2) {
                exchange.getResponseHeaders().add(headers[index], headers[index + 1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }

    public void next(Reply... some) {
        replies.addAll(List.of(some));
    }

    public void always(Reply reply) {
        afterwards = reply;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public List<String> bodies() {
        return requests.stream().map(Request::body).toList();
    }

    public void awaitRequest() {
        arrivals.acquireUninterruptibly();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
