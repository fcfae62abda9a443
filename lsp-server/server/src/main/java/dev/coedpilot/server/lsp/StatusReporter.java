package dev.coedpilot.server.lsp;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.Status;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.report.Printable;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** Tells the client what the server is doing, and the cause of anything that is off. */
final class StatusReporter {
    enum State {
        STARTING,
        INDEXING,
        READY,
        WORKING,
        OFF
    }

    private static final int REMEMBERED_MESSAGES = 100;

    private final CoedpilotClient client;
    private final Set<String> shown = new LinkedHashSet<>();
    private State state = State.STARTING;
    private String modelFailure = "";
    private String device = Backend.NONE.device();
    private String note = "";
    private @Nullable Status last;

    StatusReporter(CoedpilotClient client) {
        this.client = client;
    }

    /** While the model is failing, that is the status whatever else goes on. */
    synchronized void report(State next) {
        state = next;
        send(
                modelFailure.isEmpty() || next == State.OFF
                        ? new Status(next.name().toLowerCase(Locale.ROOT), next == State.OFF ? "" : note, device)
                        : new Status("failed", modelFailure, device));
    }

    <T> T during(State passing, Supplier<T> work) {
        State before = state();
        report(passing);
        try {
            return work.get();
        } finally {
            report(before);
        }
    }

    private synchronized State state() {
        return state;
    }

    synchronized void modelFailed(String cause) {
        modelFailure = cause + "; going on with patterns alone";
        failed(modelFailure);
    }

    synchronized void runsOn(Backend backend) {
        device = backend.device();
        note = Printable.line(backend.note());
        if (!note.isEmpty()) {
            warn("CoEdPilot: " + note);
        }
        report(state);
    }

    synchronized void modelWorks() {
        modelFailure = "";
        report(state);
    }

    /** Plain clients do not know the status, so a new cause is also shown as a message. */
    synchronized void failed(String cause) {
        showOnce(MessageType.Error, "CoEdPilot: " + cause);
        send(new Status("failed", cause, device));
    }

    synchronized void warn(String message) {
        showOnce(MessageType.Warning, message);
    }

    private void showOnce(MessageType type, String message) {
        if (shown.add(message)) {
            client.showMessage(new MessageParams(type, Printable.line(message)));
        }
        if (shown.size() > REMEMBERED_MESSAGES) {
            shown.remove(shown.iterator().next());
        }
    }

    private void send(Status status) {
        if (!status.equals(last)) {
            last = status;
            client.status(status);
        }
    }
}
