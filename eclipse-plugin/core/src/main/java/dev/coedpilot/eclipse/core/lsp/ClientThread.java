package dev.coedpilot.eclipse.core.lsp;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.core.runtime.ILog;

/** The one thread that owns the client's state and writes to the server, so that no other ever waits for it. */
final class ClientThread implements Executor, AutoCloseable {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, task -> daemon(task, "CoEdPilot client"), new ThreadPoolExecutor.DiscardPolicy());

    static Thread daemon(Runnable task, String name) {
        Thread daemon = new Thread(task, name);
        daemon.setDaemon(true);
        return daemon;
    }

    @Override
    public void execute(Runnable task) {
        after(Duration.ZERO, task);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    void after(Duration delay, Runnable task) {
        thread.schedule(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException | LinkageError e) {
                        ILog.of(ClientThread.class).error("CoEdPilot's client failed", e);
                    }
                },
                delay.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** Returns a trigger for any thread. All calls within the delay after the first lead to one run. */
    Runnable throttled(Duration delay, Runnable task) {
        AtomicBoolean isWaiting = new AtomicBoolean();
        return () -> {
            if (!isWaiting.getAndSet(true)) {
                after(delay, () -> {
                    isWaiting.set(false);
                    task.run();
                });
            }
        };
    }

    /** Returns a trigger for this thread. The task runs once the calls have paused. */
    Runnable debounced(Duration pause, Runnable task) {
        AtomicLong calls = new AtomicLong();
        return () -> {
            long call = calls.incrementAndGet();
            after(pause, () -> {
                if (calls.get() == call) {
                    task.run();
                }
            });
        };
    }

    boolean isClosed() {
        return thread.isShutdown();
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
