package dev.coedpilot.server.session.status;

import dev.coedpilot.engine.predict.Stopwatch.Stage;
import java.time.Duration;
import java.util.Map;

/** Shows a session's news to the user. It is called on any thread, and must not wait. */
public interface StatusListener {
    /** A display of some long work, from its start until it is closed. */
    interface Progress extends AutoCloseable {
        void report(String step, int percentage);

        @Override
        void close();
    }

    void statusChanged(SessionStatus status);

    void showWarning(String message);

    void showError(String message);

    /** For what is worth knowing, but not an interruption. */
    void log(String message);

    Progress startProgress();

    /** @param work {@code start}, {@code round} or {@code request} */
    void finished(String work, Map<Stage, Duration> times);
}
