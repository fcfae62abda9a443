package dev.coedpilot.server.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobQueueTest {
    private final List<List<String>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private volatile Instant now = Instant.EPOCH;
    private final JobQueue queue = new JobQueue(10, new Metrics(), () -> now);
    private final JobQueue.Lane<String, String> lane = queue.new Lane<>("words", String::length, 5, batch -> {
        started.complete(null);
        released.join();
        batches.add(batch);
        return batch;
    });

    @BeforeEach
    void holdTheThread() {
        var unused = submit("first");
        started.join();
    }

    @Test
    void batchesKeepTheOrderAndTheirSizeButALargeJobStillRuns() {
        List<CompletableFuture<String>> results = Stream.of("ab", "cde", "f", "much too long", "g")
                .map(this::submit)
                .toList();
        finish();
        assertThat(batches)
                .containsExactly(
                        List.of("first"), List.of("ab", "cde"), List.of("f"), List.of("much too long"), List.of("g"));
        assertThat(results).extracting(CompletableFuture::join).containsExactly("ab", "cde", "f", "much too long", "g");
    }

    @Test
    void aJobThatNobodyWaitsForAnyMoreIsNotRun() {
        CompletableFuture<String> stale = lane.submit("a", Duration.ofSeconds(10));
        CompletableFuture<String> fresh = submit("b");
        now = now.plusSeconds(11);
        finish();
        assertThatThrownBy(stale::join).hasMessageContaining("waited too long");
        assertThat(fresh).isCompletedWithValue("b");
        assertThat(batches).containsExactly(List.of("first"), List.of("b"));
    }

    private CompletableFuture<String> submit(String word) {
        return lane.submit(word, Duration.ofMinutes(1));
    }

    private void finish() {
        released.complete(null);
        queue.close();
    }
}
