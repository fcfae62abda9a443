package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TopKTest {
    @Property
    void isTheStartOfAStableSort(@ForAll List<Integer> all, @ForAll @IntRange(min = 1, max = 8) int count) {
        Comparator<Integer> withTies = Comparator.comparingInt(number -> number % 5);
        assertThat(TopK.of(all, withTies, count))
                .isEqualTo(all.stream().sorted(withTies).limit(count).toList());
    }
}
