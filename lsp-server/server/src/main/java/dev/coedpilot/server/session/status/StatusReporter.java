package dev.coedpilot.server.session.status;

import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.status.SessionStatus.State;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the user what the session is doing, and the cause of anything that is off. */
public final class StatusReporter {

    private static final int REMEMBERED_MESSAGES = 100;

    private final StatusListener listener;
    private final Set<String> shown = new LinkedHashSet<>();
    private final Set<String> logged = new LinkedHashSet<>();
    private State state = State.STARTING;
    private String modelFailure = "";
    private String device = Backend.NONE.device();
    private String note = "";
    private @Nullable SessionStatus last;

    public StatusReporter(StatusListener listener) {
        this.listener = listener;
    }

    /** While the model is failing, that is the status whatever else goes on. */
    public synchronized void report(State next) {
        state = next;
        send(
                modelFailure.isEmpty() || next == State.OFF
                        ? new SessionStatus(next, next == State.OFF ? "" : note, device)
                        : new SessionStatus(State.FAILED, modelFailure, device));
    }

    public <T> T during(State passing, Supplier<T> work) {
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

    public synchronized void modelFailed(String cause) {
        modelFailure = cause + "; going on with patterns alone";
        failed(modelFailure);
    }

    public synchronized void runsOn(Backend backend) {
        device = backend.device();
        note = Printable.line(backend.note());
        if (!note.isEmpty()) {
            warn("CoEdPilot: " + note);
        }
        report(state);
    }

    public synchronized void modelWorks() {
        modelFailure = "";
        report(state);
    }

    /** Plain clients do not know the status, so a new cause is also shown as a message. */
    public synchronized void failed(String cause) {
        showOnce(shown, listener::showError, "CoEdPilot: " + cause);
        send(new SessionStatus(State.FAILED, cause, device));
    }

    public synchronized void warn(String message) {
        showOnce(shown, listener::showWarning, message);
    }

    public synchronized void log(String message) {
        showOnce(logged, listener::log, message);
    }

    public StatusListener.Progress startProgress() {
        return listener.startProgress();
    }

    /** Tells where the time of some work went. */
    public void finished(String work, Stopwatch stopwatch) {
        listener.finished(work, stopwatch.take());
    }

    private static void showOnce(Set<String> shown, Consumer<String> display, String message) {
        if (shown.add(message)) {
            display.accept(Printable.line(message));
        }
        if (shown.size() > REMEMBERED_MESSAGES) {
            shown.remove(shown.iterator().next());
        }
    }

    private void send(SessionStatus status) {
        if (!status.equals(last)) {
            last = status;
            listener.statusChanged(status);
        }
    }
}
