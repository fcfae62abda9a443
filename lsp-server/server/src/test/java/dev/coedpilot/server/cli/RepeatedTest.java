package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code suggest} after the same rewrite was made twice. */
class RepeatedTest {
    private static final String OLD = "log.warn(1)\n\nlog.warn(2)\n\nlog.warn(3)\n";
    private static final String FAR = "log.warn(4)\n\nlog.warn(5)\n(log  # why\n .warn(6))\n";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void rewriteTwice() {
        folder =
                new Folder(root).write("near.py", OLD).write("far/away.py", FAR).commit();
        folder.write("near.py", OLD.replace("log.warn(1)", "report(1, log)").replace("log.warn(2)", "report(2, log)"));
    }

    private Run suggest(String answers, String... options) {
        return Run.answering(
                answers,
                Stream.concat(
                                Stream.of(
                                        "suggest",
                                        root.toString(),
                                        "--threshold=1",
                                        "--budget=100",
                                        "--model=" + ShippedPack.toRun()),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void theListsTieTheGuessesToTheChange() throws IOException {
        JsonNode json = new ObjectMapper()
                .readTree(suggest("", "--format=json", "--limit=1").out());

        assertThat(json.get("changes").toString())
                .contains("\"id\":\"R1\",\"certainty\":\"guessed\"", "\"path\":\"near.py\",\"line\":1,\"places\":4");
        assertThat(json.at("/suggestions/0").toString()).contains("\"certainty\":\"guessed\",\"changeId\":\"R1\"");
        assertThat(suggest("", "--limit=1").out())
                .containsSubsequence("R1  ", "4 matches  guessed", "+ report(", "Not shown: 3 places", "--preview R1");
    }

    @Test
    void itFailsNoCheckAndIsNotAppliedUnseen() {
        assertThat(suggest("", "--check", "--apply").exitCode()).isZero();
        assertThat(folder.read("far/away.py")).isEqualTo(FAR);
        assertThat(suggest("", "--known").out()).doesNotContain("R1");
        suggest("", "--preview=R1", "--apply").assertRefused("--preview");
        suggest("", "--preview=R2").assertRefused("no repeated change R2, only R1");
    }

    @Test
    void thePreviewIsAPatchAndCountsWhatItLeavesOut() {
        Run run = Run.of("suggest", root.toString(), "--preview=R1", "--model=no-such-pack");

        assertThat(run.out().lines().filter(line -> line.startsWith("+r")))
                .containsExactly("+report(4, log)", "+report(5, log)", "+report(3, log)");
        assertThat(run.err()).contains("Left out 1 match", "far/away.py:4", "The patch has 3 matches");
    }

    @Test
    void interactiveTakesAllAfterShowingThem() {
        Run run = suggest("y\ny\n", "--interactive");

        assertThat(run.out())
                .containsSubsequence(
                        "Show the matches",
                        "+ report(4, log)",
                        "+ report(3, log)",
                        "Left out 1 match",
                        "Accept all 3 matches");
        assertThat(run.err()).contains("Applied 3 suggestions to 2 files.");
        assertThat(folder.read("far/away.py")).isEqualTo(FAR.replaceAll("log.warn\\((\\d)", "report($1, log"));
    }

    @Test
    void interactiveCanAlsoAskAboutEach() {
        suggest("y\ne\nn\na\n", "--interactive");

        assertThat(folder.read("far/away.py")).isEqualTo(FAR.replace("log.warn(5)", "report(5, log)"));
        assertThat(folder.read("near.py")).doesNotContain("warn");
    }
}
