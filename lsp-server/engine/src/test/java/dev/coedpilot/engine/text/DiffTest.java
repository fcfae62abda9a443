package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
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

    @Test
    void anAddedBlockIsNotCutThrough() {
        String old = "/**\n * Old.\n */\nint old;\n";
        Text after = Text.of("/**\n * New.\n */\nint added;\n\n" + old);

        assertThat(Diff.between(Text.of(old), after).hunks())
                .containsExactly(new Hunk(LineRange.gapBefore(0), new LineRange(0, 5)));
        assertThat(Diff.between(after, Text.of(old)).hunks())
                .containsExactly(new Hunk(new LineRange(0, 5), LineRange.gapBefore(0)));
    }

    @Property(seed = "1")
    void theHunksTurnTheOldTextIntoTheNew(
            @ForAll @Chars({'a', 'b', ' ', '}'}) @StringLength(max = 12) String old,
            @ForAll @Chars({'a', 'b', ' ', '}'}) @StringLength(max = 12) String changed) {
        Text text = letters(old);
        for (Hunk hunk : Diff.between(letters(old), letters(changed)).hunks()) {
            text = text.replace(
                    hunk.before().movedBy(hunk.after().start() - hunk.before().start()),
                    letters(changed).lines(hunk.after()));
        }
        assertThat(text).isEqualTo(letters(changed));
    }

    private static Text letters(String letters) {
        return new Text(letters.chars().mapToObj(Character::toString).toList());
    }
}
