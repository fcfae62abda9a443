package dev.coedpilot.server.service;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.RemoteModel;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs on the model's one thread, oldest first. Each takes along the waiting jobs of its kind that fit its batch,
 * so batches grow with the load and no job waits for company.
 */
final class JobQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);
    private static final Duration WAIT_AT_EXIT = Duration.ofSeconds(30);

    /** A broken GPU fails every job, and only a restart mends it. */
    private static final int FAILURES_OF_A_BROKEN_MODEL = 3;

    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "coedpilot-model"));
    private final int capacity;
    private final Metrics metrics;
    private final InstantSource clock;
    private final AtomicInteger failuresInARow = new AtomicInteger();
    private int waiting;

    private record Job<I, O>(I input, Instant expiry, CompletableFuture<O> result) {}

    JobQueue(int capacity, Metrics metrics, InstantSource clock) {
        this.clock = clock;
        this.capacity = capacity;
        this.metrics = metrics;
    }

    /** The jobs of one kind. */
    final class Lane<I, O> {
        private final String name;
        private final ToIntFunction<I> size;
        private final int batchSize;
        private final Function<List<I>, List<O>> work;
        private final Deque<Job<I, O>> jobs = new ArrayDeque<>();

        Lane(String name, ToIntFunction<I> size, int batchSize, Function<List<I>, List<O>> work) {
            this.name = name;
            this.size = size;
            this.batchSize = batchSize;
            this.work = work;
        }

        /**
         * The future fails only with {@link Refused}.
         *
         * @param patience after this its client has turned to its own model, and the job would only hold up others
         */
        CompletableFuture<O> submit(I input, Duration patience) {
            Job<I, O> job = new Job<>(input, clock.instant().plus(patience), new CompletableFuture<>());
            synchronized (JobQueue.this) {
                if (thread.isShutdown()) {
                    throw new Refused(Refused.UNAVAILABLE, "the service is shutting down");
                }
                if (waiting == capacity) {
                    throw new Refused(Refused.TOO_MANY, "the queue is full");
                }
                jobs.add(job);
                metrics.waiting(++waiting);
                thread.execute(() -> run(batchFrom(job)));
            }
            return job.result();
        }

        /** Empty if the job has gone with an earlier one. */
        private List<Job<I, O>> batchFrom(Job<I, O> first) {
            List<Job<I, O>> batch = new ArrayList<>();
            synchronized (JobQueue.this) {
                int room = batchSize;
                while (!first.result().isDone()
                        && !jobs.isEmpty()
                        && (batch.isEmpty() || size.applyAsInt(jobs.element().input()) <= room)) {
                    Job<I, O> job = jobs.remove();
                    metrics.waiting(--waiting);
                    if (clock.instant().isAfter(job.expiry())) {
                        job.result()
                                .completeExceptionally(new Refused(Refused.UNAVAILABLE, "the job has waited too long"));
                    } else {
                        room -= size.applyAsInt(job.input());
                        batch.add(job);
                    }
                }
            }
            return batch;
        }

        private void run(List<Job<I, O>> batch) {
            if (batch.isEmpty()) {
                return;
            }
            try {
                Iterator<O> results =
                        work.apply(batch.stream().map(Job::input).toList()).iterator();
                failuresInARow.set(0);
                metrics.batch(name, batch.size());
                batch.forEach(job -> job.result().complete(results.next()));
            } catch (RuntimeException | Error e) {
                if (batch.size() > 1) {
                    // One client's job must not fail the others'.
                    batch.forEach(job -> run(List.of(job)));
                } else {
                    batch.get(0).result().completeExceptionally(refusal(e));
                }
            }
        }
    }

    private Refused refusal(Throwable failure) {
        if (failure instanceof BadInputException unreadable) {
            return new Refused(RemoteModel.UNREADABLE, unreadable);
        }
        failuresInARow.incrementAndGet();
        // Without its message, which could quote code.
        LOG.error(
                "A job failed with {} at {}",
                failure.getClass().getName(),
                Stream.of(failure.getStackTrace()).limit(8).toList());
        return new Refused(Refused.FAILED, "the model failed");
    }

    boolean isHealthy() {
        return !thread.isShutdown() && failuresInARow.get() < FAILURES_OF_A_BROKEN_MODEL;
    }

    /** Takes no more jobs, and waits for those that it has. */
    @Override
    public void close() {
        synchronized (this) {
            thread.shutdown();
        }
        awaitEnd(thread);
    }

    static void awaitEnd(ExecutorService threads) {
        try {
            if (!threads.awaitTermination(WAIT_AT_EXIT.toSeconds(), TimeUnit.SECONDS)) {
                LOG.warn("Some requests were not finished");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
