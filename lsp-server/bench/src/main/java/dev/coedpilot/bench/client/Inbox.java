package dev.coedpilot.bench.client;

import com.google.gson.JsonObject;
import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.Status;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.LogTraceParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps what the server has said unasked. */
final class Inbox implements CoedpilotClient {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private final Map<Path, List<Diagnostic>> flags = new ConcurrentHashMap<>();
    private final Map<String, TimedFlag> timedFlags = new ConcurrentHashMap<>();
    private final BlockingQueue<Trace> traces = new LinkedBlockingQueue<>();
    private volatile @Nullable String failure;

    Map<Path, List<Diagnostic>> flags() {
        return new TreeMap<>(flags);
    }

    /** The flags that have appeared since the last call. */
    List<TimedFlag> takeSightings() {
        List<TimedFlag> taken = List.copyOf(timedFlags.values());
        timedFlags.clear();
        return taken;
    }

    BlockingQueue<Trace> traces() {
        return traces;
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams params) {
        Path file = Path.of(URI.create(params.getUri()));
        Set<String> known =
                flags.getOrDefault(file, List.of()).stream().map(Inbox::idOf).collect(Collectors.toSet());
        params.getDiagnostics().stream()
                .filter(flag -> !known.contains(idOf(flag)))
                .forEach(flag -> timedFlags.putIfAbsent(idOf(flag), new TimedFlag(file, flag, System.nanoTime())));
        if (params.getDiagnostics().isEmpty()) {
            flags.remove(file);
        } else {
            flags.put(file, params.getDiagnostics());
        }
    }

    private static String idOf(Diagnostic flag) {
        return ((JsonObject) flag.getData()).get("id").getAsString();
    }

    @Override
    public void logTrace(LogTraceParams params) {
        traces.add(Trace.parse(params.getMessage(), System.nanoTime()));
    }

    @Override
    public void status(Status status) {
        if (status.state().equals("failed")) {
            failure = status.message();
        }
    }

    @Override
    public void showMessage(MessageParams message) {
        LOG.warn("The server says: {}", message.getMessage());
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams message) {
        showMessage(message);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams message) {
        LOG.debug("The server logs: {}", message.getMessage());
    }

    @Override
    public void telemetryEvent(Object event) {
        LOG.debug("The server reports: {}", event);
    }
}
