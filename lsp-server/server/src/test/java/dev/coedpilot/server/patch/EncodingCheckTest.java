package dev.coedpilot.server.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingCheckTest {
    /** In Shift-JIS, テ ends in the byte of {@code e} and 表 in that of a backslash. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f(e)  # テ表     | e | x | false
            f(a)  # テ表     | a | x | true
            f("テ", a)       | a | x | true
            f("表", "a")     | a | x | false
            f(a, "表")       | a | x | true
            f("表")          | \\ | / | false
            f(a)  # テ       | a | é | false
            """)
    void aFixLeavesAloneWhatMayBePartOfAWideCharacter(String line, String from, String to, boolean isSafe) {
        FileContent file =
                FileContent.decode(line.getBytes(Charset.forName("Shift_JIS"))).orElseThrow();
        Replacement fix =
                new Replacement(new LineRange(0, 1), List.of(file.text().line(0).replace(from, to)));
        FilePatch patch =
                ChangeSet.of("a.py", file.text(), List.of(fix)).files().get(0);

        assertThat(new EncodingCheck(UTF_8, Map::of)
                        .objection(patch, "a.py", file.encoding())
                        .isEmpty())
                .isEqualTo(isSafe);
    }
}
