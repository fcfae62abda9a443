package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RawTextTest {
    static Stream<Arguments> replacements() {
        return Stream.of(
                Arguments.of("a\nb\nc\n", 1, 2, "x y", "a\nx\ny\nc\n"),
                Arguments.of("a\r\nb\r\n", 1, 2, "x y", "a\r\nx\r\ny\r\n"),
                Arguments.of("a\rb\r", 0, 0, "x", "x\ra\rb\r"),
                Arguments.of("a\r\nb\nc\r\nd\n", 0, 4, "a new b c x", "a\r\nnew\nb\nc\r\nx\n"),
                Arguments.of("a\r\nb", 1, 2, "x y", "a\r\nx\r\ny"),
                Arguments.of("a\r\nb", 2, 2, "x", "a\r\nb\r\nx"),
                Arguments.of("a\r\nb", 1, 2, "", "a"),
                Arguments.of("a\nb\n", 1, 2, "", "a\n"),
                Arguments.of("a", 0, 1, "", ""),
                Arguments.of("a", 0, 0, "x", "x\na"),
                Arguments.of("", 0, 0, "x", "x\n"));
    }

    @ParameterizedTest
    @MethodSource("replacements")
    void keepsLineEndsAndTheFinalOne(String before, int start, int end, String lines, String after) {
        List<String> replacement = lines.isEmpty() ? List.of() : List.of(lines.split(" ", -1));
        RawText raw = new RawText(before);
        assertThat(raw.replace(new LineRange(start, end), replacement).content())
                .isEqualTo(after);
        if (!replacement.isEmpty()) {
            assertThat(before.substring(0, raw.offset(start, 0))
                            + raw.replacement(new LineRange(start, end), replacement)
                            + before.substring(raw.offset(end, 0)))
                    .isEqualTo(after);
        }
    }

    @Test
    void makesSeveralReplacementsAtOnce() {
        RawText after = new RawText("a\r\nb\nc\r\nd")
                .replace(List.of(
                        new Replacement(new LineRange(3, 4), List.of("x", "y")),
                        new Replacement(new LineRange(1, 2), List.of("B")),
                        new Replacement(LineRange.gapBefore(1), List.of("first")),
                        new Replacement(LineRange.gapBefore(1), List.of("second")),
                        new Replacement(new LineRange(2, 3), List.of())));

        assertThat(after.content()).isEqualTo("a\r\nfirst\r\nsecond\r\nB\nx\r\ny");
    }

    @Test
    void clampsPositionsToTheLineAndTheText() {
        RawText raw = new RawText("ab\r\n😀c");
        assertThat(List.of(raw.offset(0, 1), raw.offset(0, 9), raw.offset(1, 2), raw.offset(1, 9), raw.offset(7, 0)))
                .containsExactly(1, 2, 6, 7, 7);
    }

    @Property(seed = "1")
    void aReplacementAndItsSpliceGiveTheAskedLines(
            @ForAll("contents") String content,
            @ForAll @IntRange(max = 6) int start,
            @ForAll @IntRange(max = 3) int size,
            @ForAll("lines") List<String> lines) {
        RawText before = new RawText(content);
        LineRange range = before.text().clamp(start, start + size);
        RawText after = before.replace(range, lines);

        assertThat(after.text()).isEqualTo(before.text().replace(range, lines));
        if (!after.content().equals(content)) {
            Splice splice = before.splice(new Replacement(range, lines));
            String spliced = content.substring(0, before.offset(splice.startLine(), 0))
                    + splice.text()
                    + content.substring(before.offset(splice.endLine(), splice.endColumn()));
            assertThat(spliced).isEqualTo(after.content());
            assertThat(splice.startLine()).isLessThanOrEqualTo(splice.endLine());
        }
    }

    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.of("a", "b", "é😀", "").list().ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> contents() {
        Arbitrary<String> line = Combinators.combine(
                        Arbitraries.of("a", "b", ""), Arbitraries.of("\n", "\r\n", "\r", ""))
                .as(String::concat);
        return line.list().ofMaxSize(6).map(lines -> String.join("", lines));
    }
}
