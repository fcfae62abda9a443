package dev.coedpilot.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.List;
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
    void answersAJobThatIsLargerThanItsMemory() {
        label(0);
        int[] many = IntStream.range(0, 2000).toArray();
        assertThat(label(many)).containsExactly(many);
    }

    private int[] label(int... windows) {
        List<Passage> passages = IntStream.of(windows)
                .mapToObj(
                        number -> new Passage(new Prompt("", List.of()), new Window(String.valueOf(number), List.of())))
                .toList();
        return remembering.labelAll(passages, Cancellation.NEVER).stream()
                .mapToInt(odds -> (int) odds.get(0).keep())
                .toArray();
    }
}
