package dev.coedpilot.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.Encoding;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.session.documents.Columns;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.MinimalEdits;
import dev.coedpilot.server.session.flags.ReadyFix;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadyFixTest {
    @Test
    void aTitleNamesOnlyWhatChanges() {
        assertThat(whole("same\n  old", "same", "  new", "  newer").title()).isEqualTo("Change to: new newer");
        assertThat(whole("same", "same", "added").title()).isEqualTo("Insert: added");
        assertThat(whole("gone").title()).isEqualTo("Delete: gone");
        assertThat(whole("", "😀".repeat(200)).title()).isEqualTo("Insert: " + "😀".repeat(91) + "…");
    }

    @Test
    void editsOnlyTheWordsThatDiffer() {
        assertThat(shown(whole("é = fetch(a)\nsame\nfetch_all()\n", "é = load(a)", "same", "load_all()")))
                .containsExactly("0:4-0:9 load", "2:0-2:9 load_all");
    }

    @Test
    void usesNoColumnAfterAnEmoji() {
        assertThat(shown(whole("say('😀', fetch(a))\n", "say('😀', load(a))")))
                .containsExactly("0:5-1:0 😀', load(a))\n");
    }

    @ParameterizedTest
    @CsvSource({"'é fetch é', 'é load é', true", "fetch, é, false", "'ÄÖ fetch', 'ÄÖ load', false"})
    void aFileInAnUnknownEncodingGetsOnlyAsciiAtColumnsThatAreSure(String line, String fixed, boolean isSafe) {
        FileContent file = new FileContent(Encoding.LATIN_1, new RawText(line));
        Document document = Document.onDisk("file:///a", "/a", file, Columns.UTF_16);
        assertThat(fix(document, List.of(new Replacement(new LineRange(0, 1), List.of(fixed))))
                        .isSafe())
                .isEqualTo(isSafe);
    }

    @Property(seed = "1", tries = 2000)
    void everyEditAppliesCleanlyAndChangesNothingElse(@ForAll long seed, @ForAll Columns columns) {
        Random random = new Random(seed);
        List<String> lines = List.of("a", "a b", "é 数 a", "é 数 b", "😀 a", "😀 b", "\tc", "");
        Function<Integer, List<String>> some = most -> random.ints(random.nextInt(most), 0, lines.size())
                .mapToObj(lines::get)
                .toList();
        String content = (random.nextInt(4) == 0 ? "\uFEFF" : "")
                + some.apply(7).stream()
                        .map(line -> line + (random.nextBoolean() ? "\n" : "\r\n"))
                        .collect(Collectors.joining())
                + (random.nextBoolean() ? "😀 a" : "");
        Document document = Document.open("untitled:1", "untitled:1", 1, content, columns);
        ReadyFix ready = fix(
                document,
                random.ints(2, 0, 7)
                        .mapToObj(start ->
                                new Replacement(document.text().clamp(start, start + random.nextInt(3)), some.apply(4)))
                        .toList());
        RawText result = document.raw().replace(ready.changes().files().get(0).withImports());
        String expected = document.mark() + result.content();
        assertThat(Editor.applied(content, json(splices(ready)), columns.label)).isEqualTo(expected);
        if (!expected.equals(content)) {
            assertThat(Editor.applied(content, json(List.of(MinimalEdits.spanning(document, result))), columns.label))
                    .isEqualTo(expected);
        }
    }

    private static JsonNode json(List<Splice> splices) {
        return Connection.json(
                "?",
                splices.stream()
                        .map(splice -> new TextEdit(Positions.rangeOf(splice), splice.text()))
                        .toList());
    }

    private static ReadyFix fix(Document document, List<Replacement> replacements) {
        ChangeSet.Builder all = new ChangeSet.Builder();
        replacements.forEach(each -> all.add(ChangeSet.of(document.path(), document.text(), List.of(each))));
        return new ReadyFix(all.build(), Map.of(document.path(), document), "");
    }

    private static List<Splice> splices(ReadyFix fix) {
        return fix.edits().get(0).splices();
    }

    private static ReadyFix whole(String content, String... lines) {
        Document document = Document.open("untitled:1", "untitled:1", 1, content, Columns.UTF_16);
        return fix(
                document,
                List.of(new Replacement(new LineRange(0, document.text().size()), List.of(lines))));
    }

    private static Stream<String> shown(ReadyFix ready) {
        return splices(ready).stream()
                .map(edit -> edit.startLine() + ":" + edit.startColumn() + "-" + edit.endLine() + ":" + edit.endColumn()
                        + " " + edit.text());
    }
}
