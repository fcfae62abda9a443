package dev.coedpilot.eclipse.core.lsp;

import dev.coedpilot.eclipse.core.model.ServerState;
import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.Status;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.core.runtime.ILog;
import org.eclipse.lsp4j.ConfigurationParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;

/** What the server tells the client, on the thread that reads from it. */
record Callbacks(Consumer<ServerState> onState, Runnable onFlags, Supplier<Object> settings)
        implements CoedpilotClient {
    private static final ILog LOG = ILog.of(Callbacks.class);

    @Override
    public void status(Status status) {
        onState.accept(new ServerState(
                ServerState.Phase.valueOf(status.state().toUpperCase(Locale.ROOT)), status.message(), status.device()));
    }

    /** They only say that the flags have changed; {@code coedpilot/standing} has all that the UI shows of them. */
    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        onFlags.run();
    }

    @Override
    public CompletableFuture<List<Object>> configuration(ConfigurationParams params) {
        return CompletableFuture.completedFuture(List.of(settings.get()));
    }

    @Override
    public void showMessage(MessageParams message) {
        if (message.getType() == MessageType.Error) {
            LOG.error(message.getMessage());
        } else {
            LOG.warn(message.getMessage());
        }
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams message) {
        showMessage(message);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams message) {
        LOG.info(message.getMessage());
    }

    @Override
    public void telemetryEvent(Object event) {
        // The server sends none.
    }
}
