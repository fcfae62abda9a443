package dev.coedpilot.bench.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class StretchesTest {
    @Test
    void adjacentLinesOfOneFileAreOneLocationWhereTheFirstOfThemStood() {
        assertThat(Stretches.of(List.of(
                        at("a", 7, 8),
                        at("a", 1, 2),
                        at("b", 3, 4),
                        at("a", 0, 1),
                        at("a", 2, 4),
                        at("a", 5, 6),
                        at("a", 4, 4))))
                .containsExactly(at("a", 7, 8), at("a", 0, 4), at("b", 3, 4), at("a", 5, 6), at("a", 4, 4));
    }

    private static Place at(String path, int start, int end) {
        return new Place(path, new LineRange(start, end));
    }
}
