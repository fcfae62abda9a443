package dev.coedpilot.server.service;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.RemoteModel;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs on the model's one thread. A job is a list of items, such as windows, and takes a pass for each batch of
 * them, so a small job can overtake a large one. A pass takes along the waiting jobs of its kind that fit, so batches
 * grow with the load and no job waits for company.
 */
final class JobQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);
    private static final Duration WAIT_AT_EXIT = Duration.ofSeconds(30);
    private static final Duration WAIT_OF_AN_OVERLOAD = Duration.ofSeconds(5);
    private static final Duration SILENCE_OF_A_STUCK_MODEL = Duration.ofMinutes(1);

    /** A broken GPU fails every job, and only a restart mends it. */
    private static final int FAILURES_OF_A_BROKEN_MODEL = 3;

    /** Jobs up to this size keep their order, since the model reads a prompt anew at each change of job. */
    private static final int SMALL_JOB = 32;

    /** For the same reason, the oldest job gets its share of the contested passes in one run. */
    private static final int PASSES_OF_SMALLER_JOBS = 48;

    private static final int PASSES_OF_THE_OLDEST_JOB = 16;

    private final Thread thread = new Thread(this::serve, "coedpilot-model");
    private final int capacity;
    private final Metrics metrics;
    private final InstantSource clock;

    /** Oldest first. This and all below are guarded by the queue's lock. */
    private final List<Lane<?, ?>.Job> jobs = new ArrayList<>();

    /** The jobs of the present pass, even those that were dropped since. */
    private final List<Lane<?, ?>.Job> running = new ArrayList<>();

    private int contestedPasses;
    private int failuresInARow;
    private boolean isClosed;

    JobQueue(int capacity, Metrics metrics, InstantSource clock) {
        this.clock = clock;
        this.capacity = capacity;
        this.metrics = metrics;
    }

    void start() {
        thread.start();
    }

    /** The jobs of one kind. */
    final class Lane<I, O> {
        private final String name;
        private final int batchSize;
        private final BiFunction<List<I>, Cancellation, List<O>> work;

        /** @param work gives an output for each item */
        Lane(String name, int batchSize, BiFunction<List<I>, Cancellation, List<O>> work) {
            this.name = name;
            this.batchSize = batchSize;
            this.work = work;
        }

        private final class Job {
            final Lane<I, O> lane = Lane.this;
            final List<I> items;
            final Patience patience;
            final Cancellation abandonment;
            final List<O> outputs = new ArrayList<>();
            final CompletableFuture<List<O>> result = new CompletableFuture<>();
            final Instant submitted = clock.instant();
            Instant advanced = submitted;

            Job(List<I> items, Patience patience, Cancellation abandonment) {
                this.items = items;
                this.patience = patience;
                this.abandonment = abandonment;
            }

            int left() {
                return items.size() - outputs.size();
            }

            List<I> nextItems() {
                return items.subList(outputs.size(), outputs.size() + Math.min(left(), batchSize));
            }

            void dropIfUnwanted() {
                if (abandonment.isCancelled()) {
                    result.completeExceptionally(new Refused(Refused.CLIENT_GONE, "the client has gone"));
                } else if (hasPassed(patience.time(), patience.isForWholeJob() ? submitted : advanced)) {
                    result.completeExceptionally(new Refused(Refused.UNAVAILABLE, "the job has waited too long"));
                }
            }

            /** Takes the waiting jobs that fit into its next pass, and gives the work of that pass. */
            Runnable lead() {
                List<Job> batch = new ArrayList<>(List.of(this));
                int room = batchSize - left();
                for (Lane<?, ?>.Job other : jobs) {
                    if (other != this && other.lane == lane && other.left() <= room) {
                        @SuppressWarnings("unchecked") // It is of this lane.
                        Job companion = (Job) other;
                        batch.add(companion);
                        room -= other.left();
                    }
                }
                running.addAll(batch);
                return () -> run(batch);
            }
        }

        /** The future fails only with {@link Refused}. It may complete under the queue's lock, so chain no work to it. */
        CompletableFuture<List<O>> submit(List<I> items, Patience patience, Cancellation abandonment) {
            synchronized (JobQueue.this) {
                Health health = health();
                if (health == Health.STOPPING || health == Health.STUCK) {
                    throw health.refusal();
                }
                if (waiting() >= capacity) {
                    throw new Refused(Refused.TOO_MANY, "the queue is full", Map.of("Retry-After", "1"));
                }
                Job job = new Job(items, patience, abandonment);
                jobs.add(job);
                metrics.waiting(waiting());
                JobQueue.this.notifyAll();
                return job.result;
            }
        }

        private void run(List<Job> batch) {
            Cancellation unwanted = () -> {
                noteProgress();
                return batch.stream().allMatch(job -> job.result.isDone());
            };
            try {
                unwanted.check();
                List<I> items =
                        batch.stream().flatMap(job -> job.nextItems().stream()).toList();
                distribute(work.apply(items, unwanted).iterator(), batch);
            } catch (CancellationException e) {
                LOG.debug("A pass was ended, as nobody waits for it");
            } catch (RuntimeException | Error e) {
                if (batch.size() > 1) {
                    // One client's job must not fail the others'.
                    batch.forEach(job -> run(List.of(job)));
                } else {
                    batch.get(0).result.completeExceptionally(refusal(e));
                }
            }
        }

        private void distribute(Iterator<O> outputs, List<Job> batch) {
            metrics.batch(name, batch.size());
            synchronized (JobQueue.this) {
                for (Job job : batch) {
                    job.nextItems().forEach(item -> job.outputs.add(outputs.next()));
                    job.advanced = clock.instant();
                    if (job.left() == 0) {
                        failuresInARow = 0;
                        job.result.complete(job.outputs);
                    }
                }
            }
        }
    }

    private void serve() {
        try {
            for (Optional<Runnable> pass = nextPass(); pass.isPresent(); pass = nextPass()) {
                pass.get().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Empty once the queue is closed and has no jobs. */
    private synchronized Optional<Runnable> nextPass() throws InterruptedException {
        running.clear();
        for (dropUnwanted(); jobs.isEmpty(); dropUnwanted()) {
            if (isClosed) {
                return Optional.empty();
            }
            wait();
        }
        Runnable pass = nextJob().lead();
        noteProgress();
        return Optional.of(pass);
    }

    private Lane<?, ?>.Job nextJob() {
        Lane<?, ?>.Job oldest = jobs.get(0);
        Lane<?, ?>.Job smallest =
                Collections.min(jobs, Comparator.comparingInt(job -> Math.max(job.left(), SMALL_JOB)));
        if (smallest == oldest) {
            return oldest;
        }
        int pass = contestedPasses;
        contestedPasses = (pass + 1) % (PASSES_OF_SMALLER_JOBS + PASSES_OF_THE_OLDEST_JOB);
        return pass < PASSES_OF_SMALLER_JOBS ? smallest : oldest;
    }

    /** The model asks often whether its work is still wanted, which shows that it is not stuck. */
    private synchronized void noteProgress() {
        running.forEach(job -> job.advanced = clock.instant());
        dropUnwanted();
    }

    /** Call it now and then, so that a job ends on time even while the model is stuck. */
    synchronized void dropUnwanted() {
        jobs.forEach(job -> job.dropIfUnwanted());
        jobs.removeIf(job -> job.result.isDone());
        metrics.waiting(waiting());
    }

    private int waiting() {
        return (int) jobs.stream().filter(job -> !running.contains(job)).count();
    }

    private boolean hasPassed(Duration time, Instant start) {
        return clock.instant().isAfter(start.plus(time));
    }

    private synchronized Refused refusal(Throwable failure) {
        if (failure instanceof BadInputException unreadable) {
            return new Refused(RemoteModel.UNREADABLE, unreadable);
        }
        failuresInARow++;
        return Refused.logged("the model failed", failure);
    }

    synchronized Health health() {
        dropUnwanted();
        if (isClosed) {
            return Health.STOPPING;
        }
        if (running.stream().anyMatch(job -> hasPassed(SILENCE_OF_A_STUCK_MODEL, job.advanced))) {
            return Health.STUCK;
        }
        if (failuresInARow >= FAILURES_OF_A_BROKEN_MODEL) {
            return Health.FAILING;
        }
        boolean isSlow = Stream.concat(running.stream(), jobs.stream())
                .anyMatch(job -> hasPassed(WAIT_OF_AN_OVERLOAD, job.advanced));
        return isSlow || waiting() >= capacity ? Health.OVERLOADED : Health.OK;
    }

    /** Takes no more jobs, and waits for those that it has. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
            notifyAll();
        }
        try {
            thread.join(WAIT_AT_EXIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            if (!jobs.isEmpty()) {
                LOG.warn("Some requests were not finished");
            }
            jobs.forEach(job -> job.result.completeExceptionally(Health.STOPPING.refusal()));
        }
    }
}
