package dev.coedpilot.server.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JSON-RPC with a server. It does without LSP4J, so that tests see the messages as any client would. */
public final class Connection implements AutoCloseable {
    /** Only there to end a test that hangs. */
    private static final long PATIENCE_SECONDS = Long.getLong("patience", 180);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private final OutputStream out;
    private final CompletableFuture<Integer> exitCode;
    private final Runnable stop;
    private final Map<String, JsonNode> answers = new HashMap<>();
    private final BlockingQueue<JsonNode> incoming = new LinkedBlockingQueue<>();
    private final List<JsonNode> notifications = new ArrayList<>();
    private int lastId;

    public Connection(ProcessBuilder server) throws IOException {
        this(server.redirectError(ProcessBuilder.Redirect.INHERIT).start());
    }

    private Connection(Process process) {
        this(
                process.getInputStream(),
                process.getOutputStream(),
                process.onExit().thenApply(Process::exitValue),
                process::destroyForcibly);
    }

    private Connection(InputStream in, OutputStream out, CompletableFuture<Integer> exitCode, Runnable stop) {
        this.out = out;
        this.exitCode = exitCode;
        this.stop = stop;
        inBackground(() -> readMessages(in));
    }

    static Connection inThisJvm(Server server) throws IOException {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        CompletableFuture<Integer> exitCode = CompletableFuture.supplyAsync(
                () -> server.serve(Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink())),
                Connection::inBackground);
        return new Connection(
                Channels.newInputStream(down.source()), Channels.newOutputStream(up.sink()), exitCode, server::exit);
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    /** What the server's requests of this method get from now on. The default is null. */
    public void answer(String method, JsonNode result) {
        answers.put(method, result);
    }

    /** Lenient JSON, in which each {@code ?} stands for one of the values. */
    public static JsonNode json(String template, Object... values) {
        Iterator<Object> next = Arrays.asList(values).iterator();
        try {
            return JSON.readTree(Pattern.compile("\\?")
                    .matcher(template)
                    .replaceAll(mark -> Matcher.quoteReplacement(
                            JSON.valueToTree(next.next()).toString())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void send(String method, JsonNode params) {
        write(json("{jsonrpc: '2.0', method: ?, params: ?}", method, params).toString());
    }

    public int start(String method, JsonNode params) {
        lastId++;
        write(json("{jsonrpc: '2.0', id: ?, method: ?, params: ?}", lastId, method, params)
                .toString());
        return lastId;
    }

    public JsonNode response(int id) {
        JsonNode message = next();
        while (message.has("method") || message.path("id").asInt() != id) {
            message = next();
        }
        return message;
    }

    JsonNode result(String method, JsonNode params) {
        JsonNode response = response(start(method, params));
        assertThat(response.has("result")).as(response.toString()).isTrue();
        return response.get("result");
    }

    JsonNode error(String method, JsonNode params) {
        return response(start(method, params)).path("error");
    }

    /** The parameters of the notifications and requests read so far. */
    public List<JsonNode> received(String method) {
        return notifications.stream()
                .filter(message -> message.get("method").asText().equals(method))
                .map(message -> message.get("params"))
                .toList();
    }

    public void readUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            next();
        }
    }

    void write(String body) {
        writeRaw("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    }

    void writeRaw(String text) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void hangUp() throws IOException {
        out.close();
    }

    public int exitCode() {
        return exitCode.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    private JsonNode next() {
        try {
            JsonNode message = incoming.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            assertThat(message != null && message.isObject())
                    .as("a message, not %s, after %s", message, notifications)
                    .isTrue();
            if (message.has("method")) {
                notifications.add(message);
            }
            if (message.has("method") && message.has("id")) {
                write(json(
                                "{jsonrpc: '2.0', id: ?, result: ?}",
                                message.get("id"),
                                answers.get(message.get("method").asText()))
                        .toString());
            }
            return message;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Anything on stdout that is not a message ends the reading, and with that the test. */
    private void readMessages(InputStream stdout) {
        try (InputStream in = new BufferedInputStream(stdout)) {
            while (true) {
                StringBuilder header = new StringBuilder();
                while (header.indexOf("\r\n\r\n") < 0) {
                    header.appendCodePoint(in.read());
                }
                incoming.add(JSON.readTree(
                        in.readNBytes(Integer.parseInt(header.toString().strip().replace("Content-Length: ", "")))));
            }
        } catch (IOException | IllegalArgumentException e) {
            incoming.add(json("?", "the end of stdout (" + e + ")"));
        }
    }

    @Override
    public void close() {
        stop.run();
        exitCode();
    }
}
