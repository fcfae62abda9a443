package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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
        assertTurns(letters(old), letters(changed), Diff.between(letters(old), letters(changed)));
    }

    @Property(seed = "1", tries = 200)
    void soDoThoseOfTheGreedyAlignment(
            @ForAll @Chars({'a', 'b', 'c'}) @StringLength(max = 300) String old,
            @ForAll @Chars({'a', 'b', 'c'}) @StringLength(max = 300) String changed) {
        Text before = letters("x" + old);
        Text after = letters(changed);

        assertTurns(
                before,
                after,
                new Diff(new GreedyAlignment(before.lines(), after.lines(), new Comparisons(Cancellation.NEVER))
                        .hunks()));
    }

    /** Ways to change much of a large file. */
    private enum Sweep {
        REPLACE_ALL(line -> List.of("<row>", "old", "</row>").get(line % 3), line -> line % 3 == 1 ? "new" : null),
        REPLACE_BY_A_COMMON_LINE(line -> line % 3 == 1 ? "old" : "new", line -> line % 3 == 1 ? "new" : null),
        TRANSLATE(line -> "key" + line + "=text", line -> line % 3 == 1 ? "key" + line + "=Text" : null),
        SWAP_FAR_LINES(line -> "key" + line, line -> line % 3 == 1 ? "key" + (line + 300) : null);
        @SuppressWarnings("ImmutableEnumChecker") // Both are pure functions.
        private final IntFunction<String> old, changed;

        Sweep(IntFunction<String> old, IntFunction<String> changed) {
            this.old = old;
            this.changed = line -> Objects.requireNonNullElse(changed.apply(line), old.apply(line));
        }

        Text before(int lines) {
            return new Text(IntStream.range(0, lines).mapToObj(old).toList());
        }

        Text after(int lines) {
            return new Text(IntStream.range(0, lines).mapToObj(changed).toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void tenTimesTheLinesTakeAtMostTwelveTimesTheComparisons(Sweep sweep) {
        // It asks for the cancellation after a fixed number of comparisons.
        AtomicLong small = new AtomicLong();
        Diff.between(sweep.before(15_000), sweep.after(15_000), () -> small.incrementAndGet() < 0);
        Text before = sweep.before(150_000);
        Text after = sweep.after(150_000);
        AtomicLong large = new AtomicLong();

        Diff diff = Diff.between(before, after, () -> large.incrementAndGet() > 12 * small.get());

        assertTurns(before, after, diff);
        assertThat(diff.hunks())
                .isEqualTo(IntStream.range(0, 50_000)
                        .mapToObj(third -> new LineRange(3 * third + 1, 3 * third + 2))
                        .map(line -> new Hunk(line, line))
                        .toList());
    }

    @Test
    void aBlockThatIsAddedAmidASweepStaysOneHunk() {
        Text before = Sweep.TRANSLATE.before(15_000);
        Text after =
                Sweep.TRANSLATE.after(15_000).replace(LineRange.gapBefore(3_000), Collections.nCopies(500, "added"));

        Diff diff = Diff.between(before, after);

        assertTurns(before, after, diff);
        assertThat(diff.hunks()).hasSize(5_001);
        assertThat(diff.follow(new LineRange(9_000, 9_001))).contains(new LineRange(9_500, 9_501));
    }

    @Test
    void itCanBeCancelled() {
        assertThatThrownBy(() -> Diff.between(Sweep.TRANSLATE.before(3_000), Sweep.TRANSLATE.after(3_000), () -> true))
                .isInstanceOf(CancellationException.class);
    }

    private static void assertTurns(Text before, Text after, Diff diff) {
        List<String> lines = new ArrayList<>();
        int copied = 0;
        for (Hunk hunk : diff.hunks()) {
            lines.addAll(before.lines(new LineRange(copied, hunk.before().start())));
            assertThat(hunk.after().start()).isEqualTo(lines.size());
            lines.addAll(after.lines(hunk.after()));
            copied = hunk.before().end();
        }
        lines.addAll(before.lines(new LineRange(copied, before.size())));
        assertThat(lines).isEqualTo(after.lines());
    }

    private static Text letters(String letters) {
        return new Text(letters.chars().mapToObj(Character::toString).toList());
    }
}
