package dev.coedpilot.server.lsp;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.Status;
import dev.coedpilot.server.report.Printable;
import java.util.Locale;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** Tells the client what the server is doing, whenever that changes. */
final class StatusReporter {
    enum State {
        STARTING,
        INDEXING,
        READY,
        WORKING
    }

    private static final String DEVICE = "cpu";

    private final CoedpilotClient client;
    private @Nullable Status last;
    private String lastFailure = "";

    StatusReporter(CoedpilotClient client) {
        this.client = client;
    }

    void report(State state) {
        send(new Status(state.name().toLowerCase(Locale.ROOT), "", DEVICE));
    }

    /** Plain clients do not know the status, so a new cause is also shown as a message. */
    void failed(String cause) {
        if (!cause.equals(lastFailure)) {
            lastFailure = cause;
            client.showMessage(new MessageParams(MessageType.Error, "CoEdPilot: " + Printable.line(cause)));
        }
        send(new Status("failed", cause, DEVICE));
    }

    private void send(Status status) {
        if (!status.equals(last)) {
            last = status;
            client.status(status);
        }
    }
}
