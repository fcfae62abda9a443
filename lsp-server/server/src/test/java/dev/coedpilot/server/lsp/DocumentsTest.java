package dev.coedpilot.server.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.RawText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
    private static final String URI_OF_BUFFER = "untitled:1";

    @Property(seed = "1", tries = 200)
    void anyRunOfChangesLeavesTheClientsText(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of("a", "é", "😀", "数", "\t", "\n", "\r\n");
        List<String> client = new ArrayList<>();
        Documents documents = new Documents(new Roots(List.of()));
        documents.open(URI_OF_BUFFER, 0, "");
        for (int version = 1; version <= 30; version++) {
            List<TextDocumentContentChangeEvent> changes = new ArrayList<>();
            do {
                int start = random.nextInt(client.size() + 1);
                int end = Math.min(start + random.nextInt(3), client.size());
                List<String> typed = random.ints(random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .toList();
                changes.add(new TextDocumentContentChangeEvent(
                        new Range(position(client, start), position(client, end)), String.join("", typed)));
                client.subList(start, end).clear();
                client.addAll(start, typed);
            } while (random.nextBoolean());

            assertThat(documents
                            .change(URI_OF_BUFFER, version, changes)
                            .orElseThrow()
                            .raw()
                            .content())
                    .isEqualTo(String.join("", client));
        }
    }

    @Test
    void clampsPositionsOutOfRangeAndTakesAWholeText() {
        assertThat(Positions.apply(new RawText("ab\r\ncd"), new Range(new Position(0, 99), new Position(9, 0)), "!")
                        .content())
                .isEqualTo("ab!");
        assertThat(Positions.apply(new RawText("ab"), new Range(new Position(0, 1), new Position(-1, -1)), "!")
                        .content())
                .isEqualTo("!b");
        assertThat(Positions.apply(new RawText("ab"), null, "!").content()).isEqualTo("!");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making links takes a privilege on Windows")
    void everySpellingOfAUriNamesOneFile(@TempDir Path temporary) throws IOException {
        new Folder(temporary).write("real/a [b]/c+d.py", "on disk\n").write("outside.py", "not ours\n");
        String link = Files.createSymbolicLink(temporary.resolve("link"), temporary.resolve("real"))
                .toUri()
                .toString();
        Documents documents = new Documents(new Roots(List.of(link)));
        String path = documents.pathOf(temporary.toUri() + "real/a%20%5Bb%5D/c%2Bd.py");

        assertThat(documents.pathOf(link + "a [b]/../a [b]/c+d.py")).isEqualTo(path);
        assertThat(documents.find(path).orElseThrow().uri()).isEqualTo(link + "a%20%5Bb%5D/c+d.py");
        assertThat(documents.find(documents.pathOf(link + "../outside.py"))).isEmpty();
    }

    @Test
    void aFileThatIsOpenUnderTwoUrisKeepsATextForEach(@TempDir Path root) {
        Documents documents = new Documents(new Roots(List.of()));
        String one = root.toUri() + "a.py";
        String other = root.toUri() + "./a.py";
        documents.open(one, 1, "old");
        documents.open(other, 1, "old");
        documents.change(one, 2, List.of(new TextDocumentContentChangeEvent("new")));

        assertThat(documents.findByUri(other).orElseThrow().raw().content()).isEqualTo("old");
        documents.close(other);
        assertThat(documents.find(documents.pathOf(other)).orElseThrow().raw().content())
                .isEqualTo("new");
    }

    @Test
    void offersOnlyAsciiForAnUnopenedFileInAnUnknownEncoding(@TempDir Path root) {
        new Folder(root).write("a.py", "é".getBytes(ISO_8859_1)).write("b.py", "é");
        Documents documents = new Documents(new Roots(List.of(root.toUri().toString())));
        Document guessed = documents.findByUri(root.toUri() + "a.py").orElseThrow();
        Option accented = new Option(List.of("é"), 1);

        assertThat(guessed.canTake(accented)).isFalse();
        assertThat(guessed.canTake(new Option(List.of("e"), 1))).isTrue();
        assertThat(documents.findByUri(root.toUri() + "b.py").orElseThrow().canTake(accented))
                .isTrue();
    }

    private static Position position(List<String> pieces, int index) {
        String before = String.join("", pieces.subList(0, index));
        return new Position(
                (int) before.chars().filter(character -> character == '\n').count(),
                before.length() - before.lastIndexOf('\n') - 1);
    }
}
