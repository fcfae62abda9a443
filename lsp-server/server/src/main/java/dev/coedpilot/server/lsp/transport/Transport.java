package dev.coedpilot.server.lsp.transport;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.server.lsp.convert.Errors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects a server to a client's streams. */
public final class Transport implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
    private static final Duration WAIT_FOR_LAST_WORDS = Duration.ofSeconds(2);

    private final Receiver server;
    private final MessageJsonHandler json;
    private final MessageConsumer toClient;
    private final RemoteEndpoint endpoint;

    /** A client that is busy writing does not read, so the thread that reads from it must never wait to write. */
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> daemon(task, "coedpilot-writer"));

    /** Completes only if the reader dies of a fault of its own. */
    private final CompletableFuture<?> reading = new CompletableFuture<>();

    /** Gets the messages, on the thread that reads them. */
    public interface Receiver extends Endpoint {
        /** In place of a message with a document's text that could not be read. */
        void lose(String uri, String cause);

        /** The client has gone. */
        void exit();
    }

    public Transport(OutputStream out, Receiver server) {
        this.server = server;
        Map<String, JsonRpcMethod> methods = new HashMap<>(ServiceEndpoints.getSupportedMethods(CoedpilotClient.class));
        methods.putAll(ServiceEndpoints.getSupportedMethods(CoedpilotServer.class));
        json = new MessageJsonHandler(methods);
        MessageConsumer stream = new StreamMessageConsumer(out, json);
        toClient = message -> writer.execute(() -> write(message, stream));
        endpoint =
                new RemoteEndpoint(toClient, server, error -> Errors.from(error).getResponseError());
        json.setMethodProvider(endpoint);
    }

    public CoedpilotClient client() {
        return ServiceEndpoints.toServiceObject(endpoint, CoedpilotClient.class);
    }

    /** Loads LSP4J on another thread. Checking the signatures of its jars takes as long as all else before {@code initialize}. */
    public static void preload() {
        daemon(
                        () -> new MessageJsonHandler(ServiceEndpoints.getSupportedMethods(CoedpilotServer.class)),
                        "coedpilot-preload")
                .start();
    }

    /** Reads on a thread of its own. */
    public void listen(InputStream in) {
        daemon(() -> read(new Frames(in)), "coedpilot-reader").start();
    }

    private void read(Frames frames) {
        try {
            for (Frames.Frame frame = frames.next(); frame != null; frame = frames.next()) {
                parse(frame).ifPresent(this::handle);
            }
        } catch (IOException e) {
            LOG.warn("The connection broke: {}", e.toString());
        } catch (RuntimeException | Error e) {
            reading.completeExceptionally(e);
        } finally {
            server.exit();
        }
    }

    private Optional<Message> parse(Frames.Frame frame) {
        if (frame.isTooLarge()) {
            refuse(new UnreadableMessage(
                    frame.body(),
                    ResponseErrorCode.InvalidRequest,
                    "a message was over " + (Frames.MAX_BYTES >> 20) + " MB"));
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(json.parseMessage(frame.body()));
        } catch (RuntimeException e) {
            LOG.debug("Cannot parse a message", e);
            refuse(new UnreadableMessage(frame.body(), ResponseErrorCode.ParseError, "a message was malformed"));
            return Optional.empty();
        }
    }

    private void refuse(UnreadableMessage message) {
        LOG.warn("Skipped: {}", message.cause());
        message.changedUri().ifPresent(uri -> server.lose(uri, message.cause()));
        message.refusal().ifPresent(toClient::consume);
    }

    private void handle(Message message) {
        try {
            endpoint.consume(message);
        } catch (RuntimeException | Error e) {
            LOG.error("Cannot handle a message", e);
        }
    }

    private void write(Message message, MessageConsumer stream) {
        try {
            stream.consume(message);
        } catch (RuntimeException e) {
            LOG.warn("Cannot write to the client: {}", e.toString());
        }
    }

    /** Lets the last messages go out, and throws what killed the reader, as it was not the client that left then. */
    @Override
    public void close() {
        CompletableFuture.runAsync(() -> {}, writer)
                .completeOnTimeout(null, WAIT_FOR_LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        reading.getNow(null);
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
