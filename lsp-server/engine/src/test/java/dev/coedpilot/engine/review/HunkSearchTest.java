package dev.coedpilot.engine.review;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A search counts its comparisons, so one that finds its lines here has done no quadratic work. */
class HunkSearchTest {
    private static final int LINES = 40_000;

    @Test
    void findsAWholeNewFileOfEqualLines() {
        assertThat(UnifiedHunk.parse("+a\n".repeat(LINES)).change(Text.of("a\n".repeat(LINES)), Optional.empty()))
                .contains(new LastChange(new LineRange(0, LINES), List.of()));
    }

    @Test
    void findsOneOfThousandsOfChanges() {
        UnifiedHunk hunk = UnifiedHunk.parse(numbered(" keep #\n-old #\n+new #\n"));

        assertThat(hunk.change(Text.of(numbered("keep #\nnew #\n")), Optional.of(new LineRange(15, 16))))
                .contains(new LastChange(new LineRange(15, 16), List.of("old 7")));
    }

    @Test
    void givesUpOnThousandsOfEqualChanges() {
        UnifiedHunk hunk = UnifiedHunk.parse(" a\n+a\n".repeat(LINES));

        assertThatThrownBy(() -> hunk.change(Text.of("a\n".repeat(2 * LINES)), Optional.of(new LineRange(0, 1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("too long and repetitive");
    }

    @Test
    void aHunkThatNoFileCouldHaveIsRefused() {
        assertThatThrownBy(() -> UnifiedHunk.parse("+a\n".repeat(3 << 20))).hasMessage("the hunk is over 6 MB");
    }

    private static String numbered(String lines) {
        return IntStream.range(0, LINES / 2)
                .mapToObj(number -> lines.replace("#", String.valueOf(number)))
                .collect(joining());
    }
}
