package dev.coedpilot.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentCallsTest {
    private final List<List<String>> jobs = new ArrayList<>();

    private final LineModel model = new LineModel() {
        @Override
        public List<LineOdds> label(Prompt prompt, Window window) {
            return List.of(new LineOdds(Integer.parseInt(window.path()), 0, 0));
        }

        @Override
        public List<List<LineOdds>> labelAll(List<Passage> passages, Cancellation cancellation) {
            jobs.add(passages.stream().map(passage -> passage.window().path()).toList());
            return LineModel.super.labelAll(passages, cancellation);
        }

        @Override
        public int batch() {
            return 3;
        }
    };

    private final LineModel remembering =
            new Models(null, model, null, null, null).remembering().lines();

    @Test
    void passesOnOnlyTheNewWindowsAsOneJob() {
        label(1, 2);
        assertThat(label(3, 1, 4, 3)).containsExactly(3, 1, 4, 3);
        label(4, 2);
        assertThat(jobs).containsExactly(List.of("1", "2"), List.of("3", "4"));
    }

    @Test
    void aCancelledJobKeepsTheBatchesThatItHasRead() {
        assertThatThrownBy(() -> label(() -> jobs.size() == 2, 1, 2, 3, 4, 5))
                .isInstanceOf(CancellationException.class);
        assertThat(label(1, 2, 3, 4, 5)).containsExactly(1, 2, 3, 4, 5);
        assertThat(jobs).containsExactly(List.of("1", "2", "3"), List.of("4", "5"), List.of("4", "5"));
    }

    @Test
    void answersAJobThatIsLargerThanItsMemory() {
        label(0);
        int[] many = IntStream.range(0, 2000).toArray();
        assertThat(label(many)).containsExactly(many);
    }

    private int[] label(int... windows) {
        return label(Cancellation.NEVER, windows);
    }

    private int[] label(Cancellation cancellation, int... windows) {
        List<Passage> passages = IntStream.of(windows)
                .mapToObj(
                        number -> new Passage(new Prompt("", List.of()), new Window(String.valueOf(number), List.of())))
                .toList();
        return remembering.labelAll(passages, cancellation).stream()
                .mapToInt(odds -> (int) odds.get(0).keep())
                .toArray();
    }
}
