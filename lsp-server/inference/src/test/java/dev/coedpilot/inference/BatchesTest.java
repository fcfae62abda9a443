package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.djl.engine.EngineException;
import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final List<Integer> TEN = IntStream.range(0, 10).boxed().toList();
    private static final String OUT_OF_MEMORY = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB";

    private final Batches batches = new Batches(8);
    private final List<Integer> sizes = new ArrayList<>();

    @Test
    void runningOutOfMemoryShrinksThemForAWhileAndLosesNothing() {
        assertThat(run(3, OUT_OF_MEMORY)).isEqualTo(TEN);
        assertThat(sizes).containsExactly(8, 4, 2, 2, 2, 2, 2);
        sizes.clear();
        run(3, OUT_OF_MEMORY);
        assertThat(sizes).containsOnly(2);
        IntStream.range(0, 100).forEach(job -> run(10, OUT_OF_MEMORY));
        assertThat(sizes).endsWith(8, 2);
    }

    @Test
    void noRoomForOneIsAFailure() {
        assertThatThrownBy(() -> run(0, OUT_OF_MEMORY)).hasMessage(OUT_OF_MEMORY);
        assertThat(sizes).containsExactly(8, 4, 2, 1);
    }

    @Test
    void anotherFaultIsNotTriedAgain() {
        assertThatThrownBy(() -> run(0, "CUDA error: an illegal memory access")).hasMessageContaining("illegal");
        assertThat(sizes).containsExactly(8);
    }

    @Test
    void whatDoesNotFitTogetherIsSplit() {
        assertThat(batches.run(
                        TEN,
                        batch -> !batch.containsAll(List.of(3, 4)),
                        batch -> Collections.nCopies(batch.size(), batch.size()),
                        Cancellation.NEVER))
                .containsExactly(4, 4, 4, 4, 6, 6, 6, 6, 6, 6);
    }

    private List<Integer> run(int room, String fault) {
        return batches.run(
                TEN,
                batch -> true,
                batch -> {
                    sizes.add(batch.size());
                    if (batch.size() > room) {
                        throw new EngineException(fault);
                    }
                    return batch;
                },
                Cancellation.NEVER);
    }
}
