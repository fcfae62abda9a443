package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.Library.LOANS;
import static dev.coedpilot.server.Library.REVIEWS;
import static dev.coedpilot.server.Library.renamed;
import static dev.coedpilot.server.lsp.Connection.json;
import static dev.coedpilot.server.lsp.Editor.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.testing.Folder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people have them. */
class FileFormsTest extends ServedLibrary {
    static Stream<Arguments> forms() {
        String mixed = REVIEWS.replace("catalog\n", "catalog\r\n").replace("(isbn)\n", "(isbn)\r\n");
        String last = REVIEWS.substring(0, REVIEWS.indexOf("\n    book.ratings"));
        Stream<Arguments> texts = Stream.of(
                        REVIEWS.replace("\n", "\r\n"),
                        mixed,
                        "\uFEFF" + REVIEWS,
                        REVIEWS.strip(),
                        last,
                        REVIEWS.replace("    ", "\t"),
                        REVIEWS.replace("Réservé", "😀 予約 Кни"),
                        REVIEWS.replace("book = ", "書 = "),
                        REVIEWS.replace("(isbn)\n", "(isbn)  # 😀\n"),
                        REVIEWS.replace("Réservé", "<end> <add> <mask> <edited> <to> <keep>"))
                .flatMap(text -> Stream.of(Arguments.of(text, UTF_8, false), Arguments.of(text, UTF_8, true)));
        return Stream.concat(
                texts,
                Stream.of(
                        Arguments.of(REVIEWS, ISO_8859_1, false),
                        Arguments.of(REVIEWS.replace("(isbn)\n", "(isbn)  # é\n"), ISO_8859_1, false),
                        Arguments.of("\uFEFF" + REVIEWS, UTF_16LE, false),
                        Arguments.of("\uFEFF" + REVIEWS, UTF_16BE, false)));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void givesTheCleanFilesFixAndChangesNoOtherCharacter(String text, Charset charset, boolean isOpen) {
        String path = "wéb pâges/révïews 1.py";
        folder.write(path, text.getBytes(charset));
        renameTheFunction("{}");
        if (isOpen) {
            editor.open(path, text);
        }
        assertThat(editor.flagsNow(path)).extracting(flag -> flag.get("range")).containsExactly(lines(6, 7));
        JsonNode edits =
                editor.codeActions(path, lines(6, 6)).at("/0/edit/changes").get(editor.uri(path));
        assertThat(Editor.applied(text, edits)).isEqualTo(renamed(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"utf-8", "utf-16", "utf-32"})
    void countsColumnsAsTheClientDoes(String encoding) {
        JsonNode result = editor.initialize("{general: {positionEncodings: ['" + encoding + "']}}", "{}");
        assertThat(result.at("/capabilities/positionEncoding").asText()).isEqualTo(encoding);
        String loans = LOANS.replace("book = ", "книга = ");
        editor.open("loans.py", loans);
        editor.open("note.py", "note = '😀é' + old\n");
        editor.retype("note.py", "old", "new");
        renameTheFunction();
        assertThat(editor.edits()).containsExactly(RENAME, "note = '😀é' + old > note = '😀é' + new");
        editor.apply(server.result("coedpilot/fixes", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(4, 5)))
                .at("/fixes/0/edit"));
        assertThat(editor.buffer("loans.py")).isEqualTo(renamed(loans));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making links takes a privilege on Windows")
    void nothingThatIsKeptOutReachesTheModel(@TempDir Path outside) throws IOException {
        String secret = LOANS.replace("reader", "hunter2");
        new Folder(outside).write("theirs.py", secret);
        folder.write(".gitignore", "ignored.py\n")
                .write("binary.py", secret + "\0")
                .write("made.py", "# @generated\n" + secret)
                .write("packed.js", secret.replace('\n', ' ').repeat(50));
        Stream.of("ignored.py", ".env", "id_rsa", "credentials.json", "app.min.js", "#loans.py#", "loans.py~")
                .forEach(path -> folder.write(path, secret));
        Files.createSymbolicLink(root.resolve("loop"), root);
        Files.createSymbolicLink(root.resolve("itself.py"), root.resolve("itself.py"));
        Files.createSymbolicLink(root.resolve("out"), outside);
        List<String> seen = new CopyOnWriteArrayList<>();
        tampering = models -> new Models(
                models.meter(),
                (prompt, window) -> {
                    seen.add(prompt + " " + window);
                    return models.lines().label(prompt, window);
                },
                models.edits(),
                models.scorer(),
                pairs -> {
                    seen.add(pairs.toString());
                    return models.dependencies().between(pairs);
                });
        renameTheFunction("{}");
        editor.open(".env");
        editor.retype(".env", "lend", "borrow");
        assertThat(locatedUris())
                .isSubsetOf(
                        editor.uri("loans.py"),
                        editor.uri(REVIEWS_PATH),
                        editor.uri("catalog.py"),
                        editor.uri(".gitignore"));
        assertThat(seen).anyMatch(input -> input.contains("reader")).noneMatch(input -> input.contains("hunter2"));
        for (String path : List.of("out/theirs.py", "itself.py")) {
            assertThat(server.error("coedpilot/options", json("{uri: ?, range: ?}", editor.uri(path), lines(0, 1)))
                            .get("message")
                            .asText())
                    .contains("neither open nor");
        }
    }
}
