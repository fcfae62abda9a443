package dev.coedpilot.eclipse.core.lsp;

import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.ServerState;
import dev.coedpilot.eclipse.core.model.ServerState.Phase;
import dev.coedpilot.protocol.CoedpilotClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ILog;
import org.jspecify.annotations.Nullable;

/** Keeps a server running from the time that one is needed, and starts it ever more slowly if it keeps ending. */
final class Supervisor {
    private static final ILog LOG = ILog.of(Supervisor.class);
    private static final Duration FIRST_DELAY = Duration.ofSeconds(1);
    private static final int MAX_RESTARTS = 5;
    private static final Duration TIME_TO_END = Duration.ofSeconds(2);

    /** Killed while it first unpacks its native libraries, it would leave them lying about. */
    private static final Duration TIME_TO_END_STARTING = Duration.ofSeconds(25);

    /** A server that lived this long did not fail for the same cause as those before it. */
    private static final Duration STEADY = Duration.ofMinutes(2);

    private final ClientThread thread;
    private final Listener listener;
    private volatile @Nullable Connection connection;
    private volatile ServerState state = ServerState.of(Phase.IDLE);
    private volatile boolean isClosed;
    private long startedAt;
    private int failures;

    /** Counts up to void a restart that is waiting. */
    private int plan;

    interface Listener {
        Map<String, String> proxyVariables();

        CoedpilotClient callbacks(Consumer<ServerState> onState);

        /** Tells a new server all that it must know, and returns whether it answered. */
        boolean initialize(Connection connection);

        void disconnected();

        void stateChanged();
    }

    Supervisor(ClientThread thread, Listener listener) {
        this.thread = thread;
        this.listener = listener;
    }

    /** For any thread. */
    ServerState state() {
        return state;
    }

    /** For any thread. */
    Optional<Connection> connection() {
        return Optional.ofNullable(connection);
    }

    void startIfIdle() {
        if (state.phase() == Phase.IDLE) {
            start();
        }
    }

    Connection require() {
        startIfIdle();
        return connection()
                .orElseThrow(() -> new Refusal(
                        state.phase() == Phase.OFF
                                ? "CoEdPilot is turned off in its preferences."
                                : "CoEdPilot has failed: " + state.cause() + "."));
    }

    void enable(boolean isEnabled) {
        if (isEnabled == (state.phase() == Phase.OFF)) {
            stop();
            failures = 0;
            report(ServerState.of(isEnabled ? Phase.IDLE : Phase.OFF));
        }
    }

    /** For any thread. */
    void restart() {
        Optional<Connection> old = connection();
        thread.execute(this::startAgain);
        old.ifPresent(this::end);
    }

    void startAgain() {
        if (state.phase() != Phase.OFF) {
            stop();
            failures = 0;
            start();
        }
    }

    /** For any thread. Ending the process frees the client's thread if the server has stopped reading. */
    void interrupt() {
        connection().ifPresent(this::end);
    }

    /** For any thread. It waits for the process to end, unless that is still starting. */
    void close() {
        isClosed = true;
        interrupt();
        connection().ifPresent(running -> running.process().awaitEnd(TIME_TO_END.plusSeconds(1)));
    }

    private void end(Connection running) {
        running.process().end(state.phase() == Phase.STARTING ? TIME_TO_END_STARTING : TIME_TO_END);
    }

    private void start() {
        report(ServerState.of(Phase.STARTING));
        startedAt = System.nanoTime();
        try {
            Connection started = new Connection(
                    new ServerProcess(listener.proxyVariables()),
                    own -> listener.callbacks(told -> thread.execute(() -> onServerState(own, told))),
                    own -> thread.execute(() -> exited(own)));
            connection = started;
            if (isClosed || !listener.initialize(started)) {
                end(started);
            }
        } catch (IOException | RuntimeException e) {
            stop();
            failed("the server did not start (" + e + ")", "");
        }
    }

    private void stop() {
        plan++;
        connection().ifPresent(running -> {
            connection = null;
            end(running);
            listener.disconnected();
        });
    }

    private void onServerState(Connection from, ServerState told) {
        if (from.equals(connection)) {
            report(told);
        }
    }

    private void exited(Connection ended) {
        if (ended.equals(connection) && !isClosed) {
            stop();
            failed(
                    "the server ended with exit code "
                            + ended.process().process().exitValue(),
                    ended.process().logTail());
        }
    }

    private void failed(String cause, String details) {
        failures = Duration.ofNanos(System.nanoTime() - startedAt).compareTo(STEADY) > 0 ? 1 : failures + 1;
        String told = cause + ", " + failures + " times in a row; restart it from the status bar";
        if (failures <= MAX_RESTARTS) {
            Duration delay = FIRST_DELAY.multipliedBy(1L << (failures - 1));
            told = cause + "; starting it again in " + delay.toSeconds() + " s";
            int planned = plan;
            thread.after(delay, () -> {
                if (plan == planned) {
                    start();
                }
            });
        }
        LOG.error(("CoEdPilot: " + told + "\n" + details).strip());
        report(new ServerState(Phase.FAILED, told, ""));
    }

    private void report(ServerState next) {
        state = next;
        listener.stateChanged();
    }
}
