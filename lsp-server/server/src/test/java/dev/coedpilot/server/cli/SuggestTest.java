package dev.coedpilot.server.cli;

import static dev.coedpilot.server.Library.CATALOG;
import static dev.coedpilot.server.Library.LOANS;
import static dev.coedpilot.server.Library.REVIEWS;
import static dev.coedpilot.server.Library.renamed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.server.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code suggest} on the shipped model. */
class SuggestTest {
    private static final String REVIEWS_PATH = "web pages/reviews.py";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void writeTheProject() {
        folder = Library.writeTo(root);
    }

    @Test
    void leavesOutWhatTheProjectOrTheOptionExcludes() throws IOException {
        folder.write(".coedpilot.json", "{\"exclude\": [\"web pages/\"]}").write("shop.py", Library.LOANS);
        assertThat(new ObjectMapper()
                        .readTree(suggest("--format", "json", "--exclude", "loans.py")
                                .out())
                        .get("suggestions")
                        .toString())
                .contains("shop.py")
                .doesNotContain("loans.py", "reviews.py");
    }

    @Test
    void jsonListsBothCallersFirst() throws IOException {
        List<JsonNode> suggestions = new ObjectMapper()
                .readTree(suggest("--format", "json", "-m", "@rename").out())
                .get("suggestions")
                .valueStream()
                .toList();

        assertThat(suggestions)
                .isSortedAccordingTo(Comparator.comparingDouble(
                        each -> -each.get("confidence").asDouble()));
        assertThat(suggestions)
                .allMatch(each -> each.get("flagged").asBoolean()
                        == (each.get("confidence").asDouble() >= Tuning.DEFAULT.threshold()));
        assertThat(suggestions.subList(0, 2))
                .extracting(
                        each -> each.get("path").asText(),
                        each -> each.get("startLine").asInt(),
                        each -> each.at("/options/0/text").asText())
                .containsExactlyInAnyOrder(
                        tuple("loans.py", 5, "    book = catalog.load_book(isbn)\n"),
                        tuple(REVIEWS_PATH, 7, "    book = catalog.load_book(isbn)\n"));
    }

    @Test
    void textShowsAColouredDiffWithItsReasonAndChangesNothing() {
        Run run = suggest("--color", "always", "--limit", "1");

        assertThat(run.out())
                .contains("which was renamed to `load_book`", "--limit 1 leaves 1 flagged place out")
                .containsPattern("\033\\[31m +\\d - +book = catalog.fetch_book")
                .containsPattern("\033\\[32m +\\+ +book = catalog.load_book");
        assertThat(run.exitCode()).isZero();
        assertThat(folder.read("loans.py")).isEqualTo(LOANS);
    }

    @Test
    void theDiffAppliesWithGit() {
        folder.write(".git/patch", suggest("--format", "diff", "--flagged").bytes())
                .git("apply", ".git/patch");

        assertThat(List.of(folder.read("loans.py"), folder.read(REVIEWS_PATH)))
                .containsExactly(renamed(LOANS), renamed(REVIEWS));
    }

    @Test
    void applyKeepsEncodingLineEndsAndFinalNewlineAndLeavesNothingToCheck() {
        String loans = "\uFEFF" + LOANS.strip().replace("\n", "\r\n");
        folder.write("loans.py", loans).write(REVIEWS_PATH, REVIEWS.getBytes(ISO_8859_1));

        Run run = suggest("--apply", "--check");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("Applied 2 suggestions to 2 files.");
        assertThat(folder.read("loans.py")).isEqualTo(renamed(loans));
        assertThat(folder.bytes(REVIEWS_PATH)).isEqualTo(renamed(REVIEWS).getBytes(ISO_8859_1));
        assertThat(folder.read("catalog.py")).isEqualTo(renamed(CATALOG));
        assertThat(Run.of(
                                "suggest",
                                root.toString(),
                                "--model",
                                ShippedPack.toRun().toString(),
                                "--check",
                                "--flagged")
                        .exitCode())
                .isZero();
    }

    @Test
    void checkAndApplyLeaveUnflaggedSuggestionsAlone() {
        folder.write("catalog.py", renamed(CATALOG))
                .write("loans.py", renamed(LOANS))
                .write(REVIEWS_PATH, renamed(REVIEWS));

        Run run = suggestAfter(
                renamed(CATALOG).replace("get(isbn)", "get(isbn.strip())"),
                "--apply",
                "--check",
                "--threshold",
                "1",
                "--limit",
                "2");

        assertThat(run.out()).contains("2 suggestions, 0 flagged.").doesNotContain("\033");
        assertThat(run.exitCode()).isZero();
        assertThat(folder.git("status", "--porcelain").lines()).containsExactly(" M catalog.py");
    }

    @Test
    void aGuessAtAnUnresolvedPlaceIsShownButNeverWritten() {
        Run run = suggestAfter(CATALOG.replace("(isbn):", "(isbn, shelf):"), "--apply", "--check");

        assertThat(run.out()).containsSubsequence("loans.py:5  no safe text", "A guess (", "+     book = catalog.");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(folder.git("status", "--porcelain").lines()).containsExactly(" M catalog.py");
    }

    private Run suggest(String... options) {
        return suggestAfter(renamed(CATALOG), options);
    }

    private Run suggestAfter(String catalog, String... options) {
        folder.commit().write("catalog.py", catalog);
        return Run.of(Stream.concat(
                        Stream.of(
                                "suggest",
                                root.toString(),
                                "--model",
                                ShippedPack.toRun().toString()),
                        Stream.of(options))
                .toArray(String[]::new));
    }
}
