package dev.coedpilot.server.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.text.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A job is a word, whose letters become capitals five at a time. The first job holds the model's thread. */
@Timeout(120)
class JobQueueTest {
    private static final String LARGE = "x".repeat(1024);
    private static final int CAPACITY = 100;

    private final List<String> passes = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final AtomicBoolean isGone = new AtomicBoolean();
    private volatile Instant now = Instant.EPOCH;
    private volatile Consumer<Cancellation> inEachPass = cancellation -> {};
    private final JobQueue queue = new JobQueue(CAPACITY, new Metrics(), () -> now);
    private final JobQueue.Lane<String, String> lane = queue.new Lane<>("words", 5, (letters, cancellation) -> {
        if (started.complete(null)) {
            released.join();
        } else {
            passes.add(String.join("", letters));
            inEachPass.accept(cancellation);
        }
        return letters.stream().map(letter -> letter.toUpperCase(Locale.ROOT)).toList();
    });

    @BeforeEach
    void holdTheThread() {
        queue.start();
        var unused = submit("first");
        started.join();
    }

    @AfterEach
    void finish() {
        released.complete(null);
        queue.close();
    }

    @Test
    void smallJobsKeepTheirOrderAndFillEachOthersPasses() {
        List<CompletableFuture<String>> results = Stream.of("ab", "cde", "f", "muchtoolong", "g")
                .map(this::submit)
                .toList();
        finish();
        assertThat(passes).containsExactly("abcde", "fg", "mucht", "oolon", "g");
        assertThat(results).extracting(CompletableFuture::join).containsExactly("AB", "CDE", "F", "MUCHTOOLONG", "G");
    }

    @Test
    void aSmallJobOvertakesALargeOneThatHasBegun() {
        CompletableFuture<String> large = submit(LARGE);
        inPass(3, () -> {
            var unused = submit("smallone");
        });
        released.complete(null);
        assertThat(large.join()).isEqualTo("X".repeat(1024));
        assertThat(passes).startsWith("xxxxx", "xxxxx", "xxxxx", "small", "one", "xxxxx");
    }

    @Test
    void smallJobsDoNotStarveALargeOne() {
        var unused = submit(LARGE);
        IntStream.range(0, 60)
                .mapToObj(job -> submit("small"))
                .toList()
                .forEach(job -> assertThat(job).isNotDone());
        finish();
        assertThat(Collections.frequency(passes.subList(0, passes.lastIndexOf("small")), "xxxxx"))
                .isEqualTo(16);
    }

    @Test
    void aJobStopsAtThePassInWhichItsClientGoes() {
        CompletableFuture<String> large = submit(LARGE, Patience.USUAL, isGone::get);
        inPass(3, () -> isGone.set(true));
        finish();
        assertThatThrownBy(large::join).hasMessageContaining("client has gone");
        assertThat(passes).hasSize(3);
    }

    @Test
    void aLongPassIsCancelledOnlyOnceAllItsClientsHaveGone() {
        AtomicBoolean isOtherGone = new AtomicBoolean();
        List<Boolean> cancelled = new CopyOnWriteArrayList<>();
        List<CompletableFuture<String>> jobs =
                List.of(submit("a", Patience.USUAL, isGone::get), submit("b", Patience.USUAL, isOtherGone::get));
        inEachPass = cancellation -> {
            isGone.set(true);
            cancelled.add(cancellation.isCancelled());
            isOtherGone.set(true);
            cancelled.add(cancellation.isCancelled());
            cancellation.check();
        };
        finish();
        assertThat(cancelled).containsExactly(false, true);
        assertThat(jobs).allMatch(CompletableFuture::isCompletedExceptionally);
    }

    @Test
    void aDeadlineEndsARunningJobButTheUsualMinuteOnlyOneThatStandsStill() {
        CompletableFuture<String> hasty = submit(LARGE, Patience.of(List.of("wait=10")), Cancellation.NEVER);
        CompletableFuture<String> patient = submit("y".repeat(1024));
        inEachPass = cancellation -> now = now.plusSeconds(4);
        finish();
        assertThatThrownBy(hasty::join).hasMessageContaining("waited too long");
        assertThat(Collections.frequency(passes, "xxxxx")).isEqualTo(3);
        assertThat(patient).isCompletedWithValue("Y".repeat(1024));
    }

    @Test
    void aJobThatNobodyWaitsForAnyMoreIsNotRun() {
        CompletableFuture<String> stale = submit("a", new Patience(Duration.ofSeconds(10), true), Cancellation.NEVER);
        CompletableFuture<String> fresh = submit("b");
        now = now.plusSeconds(11);
        finish();
        assertThatThrownBy(stale::join).hasMessageContaining("waited too long");
        assertThat(fresh).isCompletedWithValue("B");
        assertThat(passes).containsExactly("b");
    }

    @Test
    void abandonedJobsGiveUpTheirPlacesInAFullQueue() {
        List<CompletableFuture<String>> jobs = IntStream.range(0, CAPACITY)
                .mapToObj(job -> submit("a", Patience.USUAL, isGone::get))
                .toList();
        assertThat(queue.health()).isEqualTo(Health.OVERLOADED);
        assertThatThrownBy(() -> submit("b").join()).hasMessage("the queue is full");
        isGone.set(true);
        assertThat(submit("b")).isNotDone();
        assertThat(jobs).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(queue.health()).isEqualTo(Health.OK);
    }

    @Test
    void aSilentModelIsOverloadedAndThenStuckUntilItComesBack() {
        CompletableFuture<String> patient = submit("a", Patience.of(List.of("wait=86400")), Cancellation.NEVER);
        CompletableFuture<String> usual = submit("b");
        assertThat(queue.health()).isEqualTo(Health.OK);
        now = now.plusSeconds(6);
        assertThat(queue.health().reply())
                .extracting(Reply::status, Reply::body)
                .containsExactly(200, "{\"status\":\"overloaded\"}");
        now = now.plusSeconds(60);
        assertThat(queue.health().reply().status()).isEqualTo(503);
        assertThat(queue.health().reply().body()).contains("\"status\":\"stuck\"", "\"error\":\"the model is stuck\"");
        assertThatThrownBy(() -> submit("c").join()).hasMessage("the model is stuck");
        assertThat(usual).isCompletedExceptionally();
        released.complete(null);
        assertThat(patient.join()).isEqualTo("A");
        assertThat(queue.health()).isEqualTo(Health.OK);
    }

    @Test
    void aLongPassThatAdvancesIsNotStuck() {
        List<Health> seen = new CopyOnWriteArrayList<>();
        CompletableFuture<String> job = submit("a");
        inEachPass = cancellation -> IntStream.range(0, 100).forEach(step -> {
            now = now.plusSeconds(1);
            cancellation.check();
            seen.add(queue.health());
        });
        released.complete(null);
        assertThat(job.join()).isEqualTo("A");
        assertThat(seen).containsOnly(Health.OK);
    }

    private void inPass(int number, Runnable event) {
        inEachPass = cancellation -> {
            if (passes.size() == number) {
                event.run();
            }
        };
    }

    private CompletableFuture<String> submit(String word) {
        return submit(word, Patience.USUAL, Cancellation.NEVER);
    }

    private CompletableFuture<String> submit(String word, Patience patience, Cancellation abandonment) {
        return lane.submit(word.chars().mapToObj(Character::toString).toList(), patience, abandonment)
                .thenApply(letters -> String.join("", letters));
    }
}
