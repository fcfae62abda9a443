package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    @ParameterizedTest
    @CsvSource({
        "xabcde, 2, 4, 3",
        "acde, 2, 4, 1",
        "abcdex, 2, 4, 2",
        "abxcde, 2, 4, 3",
        "abcdxe, 2, 4, 2",
        "abcxde, 2, 4, ",
        "abxde, 2, 4, ",
        "xabcde, 2, 2, 3",
        "abxcde, 2, 2, ",
        "axcde, 2, 2, ",
        "abxde, 2, 2, "
    })
    void followsARangeUnlessItWasChanged(String after, int start, int end, Integer newStart) {
        LineRange range = new LineRange(start, end);

        assertThat(Diff.between(letters("abcde"), letters(after)).follow(range))
                .isEqualTo(Optional.ofNullable(newStart).map(line -> range.movedBy(line - start)));
    }

    private static Text letters(String letters) {
        return new Text(letters.chars().mapToObj(Character::toString).toList());
    }
}
