package dev.coedpilot.server.session.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Splice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    private static final String URI_OF_BUFFER = "untitled:1";

    @Property(seed = "1", tries = 300)
    void anyRunOfChangesLeavesTheClientsText(@ForAll long seed, @ForAll Columns columns) {
        Random random = new Random(seed);
        List<String> pieces = List.of("a", "é", "😀", "数", "\t", "\n", "\r\n", "\uFEFF");
        List<String> client = new ArrayList<>();
        Documents documents = new Documents(new Roots(List.of()), columns);
        documents.open(URI_OF_BUFFER, 0, "");
        for (int version = 1; version <= 30; version++) {
            List<Splice> changes = new ArrayList<>();
            do {
                int start = random.nextInt(client.size() + 1);
                int end = Math.min(start + random.nextInt(3), client.size());
                List<String> typed = random.ints(random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .toList();
                Splice change = new Splice(
                        line(client, start),
                        column(client, start, columns),
                        line(client, end),
                        column(client, end, columns),
                        String.join("", typed));
                client.subList(start, end).clear();
                client.addAll(start, typed);
                changes.add(random.nextInt(20) == 0 ? Splice.whole(String.join("", client)) : change);
            } while (random.nextBoolean());
            assertThat(documents
                            .change(URI_OF_BUFFER, version, changes)
                            .orElseThrow()
                            .content())
                    .isEqualTo(String.join("", client));
        }
    }

    @Test
    void clampsPositionsOutOfRangeAndInsideACharacter() {
        assertThat(Columns.UTF_16.apply("ab\r\ncd", new Splice(0, 99, 9, 0, "!")))
                .isEqualTo("ab!");
        assertThat(Columns.UTF_16.apply("ab", new Splice(0, 1, -1, -1, "!"))).isEqualTo("!b");
        assertThat(Columns.UTF_16.apply("a\rb", new Splice(1, 0, 1, 1, "!"))).isEqualTo("a\r!");
        assertThat(Columns.UTF_8.apply("a😀b", new Splice(0, 3, 0, 3, "!"))).isEqualTo("a!😀b");
        assertThat(Columns.UTF_16.apply("😀", new Splice(0, 1, 0, 2, "😁".substring(1))))
                .isEqualTo("😁");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making links takes a privilege on Windows")
    void everySpellingOfAUriNamesOneFile(@TempDir Path temporary) throws IOException {
        new Folder(temporary).write("real/a [b]/c+d.py", "on disk\n").write("outside.py", "not ours\n");
        String link = Files.createSymbolicLink(temporary.resolve("link"), temporary.resolve("real"))
                .toUri()
                .toString();
        Documents documents = new Documents(new Roots(List.of(link)), Columns.UTF_16);
        String path = documents.pathOf(temporary.toUri() + "real/a%20%5Bb%5D/c%2Bd.py");
        assertThat(documents.pathOf(link + "a [b]/../a [b]/c+d.py")).isEqualTo(path);
        assertThat(documents.find(path).orElseThrow().uri()).isEqualTo(link + "a%20%5Bb%5D/c+d.py");
        assertThat(documents.find(documents.pathOf(link + "../outside.py"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:///c%3A/my%20code/a.py", "file:/C:/my code/a.py", "file://c:\\my code\\a.py"})
    void soDoesEverySpellingOfAWindowsPath(String uri) {
        assertThat(Roots.pathOf(uri))
                .isEqualTo(Roots.pathOf("file:///C:/my%20code/a.py"))
                .endsWith("C:/my code/a.py");
    }

    @Test
    void aFileThatIsOpenUnderTwoUrisKeepsATextForEach(@TempDir Path root) {
        Documents documents = new Documents(new Roots(List.of()), Columns.UTF_16);
        String one = root.toUri() + "a.py";
        String other = root.toUri() + "./a.py";
        documents.open(one, 1, "old");
        documents.open(other, 1, "old");
        documents.change(one, 2, List.of(Splice.whole("new")));
        assertThat(documents.findByUri(other).orElseThrow().content()).isEqualTo("old");
        documents.close(other);
        assertThat(documents.find(documents.pathOf(other)).orElseThrow().content())
                .isEqualTo("new");
    }

    private static int line(List<String> pieces, int index) {
        return (int) pieces.subList(0, index).stream()
                .filter(piece -> piece.endsWith("\n"))
                .count();
    }

    private static int column(List<String> pieces, int index, Columns columns) {
        String before = String.join("", pieces.subList(0, index));
        String last = before.substring(before.lastIndexOf('\n') + 1);
        return switch (columns) {
            case UTF_16 -> last.length();
            case UTF_8 -> last.getBytes(StandardCharsets.UTF_8).length;
            case UTF_32 -> last.codePointCount(0, last.length());
        };
    }
}
