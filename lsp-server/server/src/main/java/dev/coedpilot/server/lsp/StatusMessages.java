package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.predict.Stopwatch.Stage;
import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.Status;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.session.status.SessionStatus;
import dev.coedpilot.server.session.status.StatusListener;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.LogTraceParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TraceValue;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.jspecify.annotations.Nullable;

/**
 * Sends the session's status, messages and progress to the client, and its times if the client has turned traces on.
 */
public final class StatusMessages implements StatusListener {
    private final CoedpilotClient client;
    private final ClientSupport support;
    private volatile boolean isTracing;

    StatusMessages(CoedpilotClient client, ClientSupport support) {
        this.client = client;
        this.support = support;
        isTracing = isOn(support.params().getTrace());
    }

    @JsonNotification("$/setTrace")
    public void setTrace(SetTraceParams params) {
        isTracing = isOn(params.getValue());
    }

    private static boolean isOn(@Nullable String level) {
        return TraceValue.Messages.equals(level) || TraceValue.Verbose.equals(level);
    }

    @Override
    public void statusChanged(SessionStatus status) {
        client.status(new Status(status.state().name().toLowerCase(Locale.ROOT), status.message(), status.device()));
    }

    @Override
    public void showWarning(String message) {
        client.showMessage(new MessageParams(MessageType.Warning, message));
    }

    @Override
    public void showError(String message) {
        client.showMessage(new MessageParams(MessageType.Error, message));
    }

    @Override
    public void log(String message) {
        client.logMessage(new MessageParams(MessageType.Info, message));
    }

    @Override
    public Progress startProgress() {
        return new IndexingProgress(client, support);
    }

    @Override
    public void finished(String work, Map<Stage, Duration> times) {
        if (isTracing) {
            String stages = times.entrySet().stream()
                    .map(stage -> String.format(
                            Locale.ROOT,
                            "%s %.2f ms",
                            stage.getKey().label(),
                            stage.getValue().toNanos() / 1e6))
                    .collect(Collectors.joining(", "));
            client.logTrace(new LogTraceParams(work + ": " + stages));
        }
    }
}
