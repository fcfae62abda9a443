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

/** A fix that needs an import has it in every format, on the shipped model. */
class ImportsTest {
    private static final String OLD = """
            import os


            def %1$s(path):
                check(path)
                return read_config(path)


            def %1$s_again(path):
                check(path)
                return read_config(path)
            """;

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void wrapTheArgumentInOneFile() {
        folder = new Folder(root)
                .write("one.py", OLD.formatted("one"))
                .write("two.py", OLD.formatted("two"))
                .commit()
                .write("one.py", fixed("one"));
    }

    @Test
    void applyWritesItOnceForAllPlaces() {
        assertThat(suggest("--apply").err()).contains("Applied 2 suggestions to 1 file.");
        assertThat(folder.read("two.py")).isEqualTo(fixed("two"));
    }

    @Test
    void anAcceptedGuessBringsIt() {
        assertThat(answering("n\ny\n", "--interactive").out()).contains("(2/2) Accept this guess");
        assertThat(folder.read("two.py")).containsOnlyOnce("import pathlib").containsOnlyOnce("pathlib.Path(path)");
    }

    @Test
    void theDiffHasIt() {
        folder.write(".git/patch", suggest("--format", "diff").bytes()).git("apply", ".git/patch");

        assertThat(folder.read("two.py")).isEqualTo(fixed("two"));
    }

    @Test
    void theTextShowsIt() {
        assertThat(suggest().out()).contains("      + import pathlib\n  ...\n");
    }

    @Test
    void jsonHasItAsAFurtherEdit() throws IOException {
        assertThat(json("json").at("/suggestions/0/options/0/also")).hasToString("""
                [{"path":"two.py","kind":"insert","startLine":1,"endLine":1,"text":"import pathlib\\n"}]""");
    }

    @Test
    void sarifHasItAsASecondReplacement() throws IOException {
        assertThat(json("sarif").at("/runs/0/results/0/fixes/0/artifactChanges/0/replacements/1"))
                .hasToString("""
                {"deletedRegion":{"startLine":2,"startColumn":1,"endLine":2,"endColumn":1},"insertedContent":{"text":"import pathlib\\n"}}""");
    }

    private static String fixed(String name) {
        return OLD.formatted(name)
                .replace("os\n", "os\nimport pathlib\n")
                .replace("config(path)", "config(pathlib.Path(path))");
    }

    private JsonNode json(String format) throws IOException {
        return new ObjectMapper().readTree(suggest("--format", format).out());
    }

    private Run suggest(String... options) {
        return answering("", options);
    }

    private Run answering(String answers, String... options) {
        return Run.answering(
                answers,
                Stream.concat(
                                Stream.of(
                                        "suggest",
                                        root.toString(),
                                        "--model",
                                        ShippedPack.toRun().toString(),
                                        "--flagged",
                                        "--threshold",
                                        "0.15"),
                                Stream.of(options))
                        .toArray(String[]::new));
    }
}
