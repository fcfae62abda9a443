package dev.coedpilot.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewCommandTest {
    @TempDir
    Path root;

    @Test
    void theTwoHalvesScoreEachRowOnce() {
        String rows = """
{"id": "ID-1", "comment": "```suggestion\\nwait(9);\\n```", "before": "wait(1);", "after": "  wait(9);"}
{"id": "ID-2", "comment": "```suggestion\\nwait(9);\\n```", "before": "wait(1);", "after": "wait( 9);"}
{"id": "ID-3", "comment": "What is this?", "before": "wait(1);", "after": "wait(9);", "category": "general", "template": "NONE"}
{"id": "ID-4", "comment": "Revert", "before": "a();\\nb();", "before_marked": "a();\\nSTART b(); END", "hunk": "-c();\\n+b();", "after": "a();\\nc();"}
""";
        new Folder(root).write("rows.jsonl", rows);
        List<String> outcomes = new ArrayList<>();

        for (String half : List.of("tune", "report")) {
            String table = run("--half", half, "--rows", root.resolve(half).toString());
            List<String> own = new Folder(root).read(half).lines().toList();
            assertThat(table).contains("| all | " + own.size() + " |");
            outcomes.addAll(own);
        }

        assertThat(outcomes.stream().sorted().map(row -> row.contains("\"isRight\":true")))
                .containsExactly(true, false, false, true);
    }

    private String run(String... arguments) {
        StringWriter out = new StringWriter();
        int exit = ReplayCommand.commandLine()
                .setOut(new PrintWriter(out))
                .execute(Stream.concat(
                                Stream.of(
                                        "review",
                                        root.resolve("rows.jsonl").toString(),
                                        "--model",
                                        ShippedPack.toRun().toString()),
                                Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(exit).isZero();
        return out.toString();
    }
}
