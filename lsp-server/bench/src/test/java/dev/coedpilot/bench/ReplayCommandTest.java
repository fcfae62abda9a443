package dev.coedpilot.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.testing.StubEndpoint;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on the shipped model, and a history of one rename between two commits of one hunk. */
class ReplayCommandTest {
    @TempDir
    Path root;

    @TempDir
    Path work;

    private Folder folder;
    private final StringWriter errors = new StringWriter();

    @BeforeEach
    void commitARename() {
        folder = new Folder(root).write("paint.py", "colour = 'red'\n");
        for (String name : List.of("fetch_user", "load_user")) {
            folder.write("a_users.py", "def " + name + "(user_id):\n    return db.get(user_id)\n");
            for (String view : List.of("show", "mail")) {
                folder.write(
                        view + ".py",
                        "def " + view + "(user_id):\n    user = users." + name
                                + "(user_id)\n    return render(user)\n");
            }
            folder.commit();
        }
        folder.write("paint.py", "colour = 'blue'\n").commit();
    }

    @Test
    void replaysARenameAndGetsTheSameFiguresFromTheCacheButNoTime() {
        String[] arguments = {"--single", "1", "--threshold", "0.5", "--cache", work.toString()};

        List<String> first = run(arguments);
        List<String> second = run(arguments);

        String figures = "| all | 1 | 2 | 100% | 100% | 100% | 100% of 3 | 100% | 100% of 3 | 0.00 | ";
        assertThat(first).anyMatch(row -> row.startsWith(figures) && !row.startsWith(figures + "-"));
        assertThat(first).anyMatch(row -> row.startsWith("| commits of one hunk | 1 | 0 |"));
        assertThat(second).anyMatch(row -> row.startsWith(figures + "- | 100% | 100% |"));
    }

    @Test
    void patternsAloneFindTheRenameWithNoWindowRead() {
        assertThat(run("--no-model"))
                .anyMatch(row -> row.startsWith("| all | 1 | 2 | 100% |") && row.split("\\|", -1)[13].equals(" 0% "));
    }

    @Test
    void adjacentKnownPlacesAreOneLocationButEachIsAFlag() {
        for (String name : List.of("count", "total")) {
            folder.write(
                    "sum.py",
                    "def add(a):\n    X = 0\n    log(a)\n    X += a\n    X *= 2\n    return X\n".replace("X", name));
            folder.commit();
        }

        assertThat(run("--no-model", "--commits", "1"))
                .anyMatch(row -> row.startsWith("| all | 1 | 1 | 100% |")
                        && row.contains("| 0% of 3 | 100% |")
                        && row.endsWith("| 0% |"));
    }

    @Test
    void showsPublishedResultsForTheListedCommitsOnly() throws IOException {
        String url = "https://example.org/x/" + root.getFileName() + "/commit/"
                + Files.readAllLines(root.resolve(".git/logs/HEAD")).get(1).split(" ", -1)[1];
        Folder results = new Folder(work).write("list.txt", url);
        for (String system : List.of("trace", "coedpilot")) {
            results.write(
                    "python/" + system + "/run.jsonl",
                    "{\"commit_url\": \"" + url
                            + "\", \"num_match_@1\": [0, 2], \"num_match_@3\": [1, 2], \"num_match_@5\": [1, 2]}\n"
                            + "{\"commit_url\": \"other\", \"num_match_@1\": [0]}\n");
        }

        assertThat(run(
                        "--listed",
                        work.resolve("list.txt").toString(),
                        "--published",
                        work.toString(),
                        "--scope",
                        "changed"))
                .anyMatch(row -> row.startsWith("| all | 1 | 2 | 100% |"))
                .anyMatch(row -> row.startsWith("| trace | 1 | 2 | 50% (50 to 50) | 100% "));
    }

    @Test
    void scoresAHiddenHunkAsThePaperDoes() {
        assertThat(run("paper", "--options", "3"))
                .anyMatch(row -> row.startsWith("| File recall | 100.0 | 100 to 100 | 2 |"))
                .anyMatch(row -> row.startsWith("| Exact match at 3 | 100.0 |"))
                .noneMatch(row -> row.contains("at 5"));
    }

    @Test
    void givesAnLlmTheWholeWindowAndThenTheLocatedLine() throws IOException {
        try (StubEndpoint llm = new StubEndpoint()) {
            llm.always(StubEndpoint.saying("```\npass(\n```"));

            assertThat(run("boost", "--llmUrl", llm.url()))
                    .anyMatch(row -> row.startsWith("| LLM, rough location | 1 | 0.0% | 0% to 0% | 100.0% |"))
                    .anyMatch(row -> row.startsWith("| Shipped model, our location and priors | 1 | 100.0% |"));
            assertThat(llm.bodies().stream()
                            .map(body -> body.replaceFirst(".*Marked lines", "").split("\\\\n", -1).length)
                            .toList())
                    .hasSize(2)
                    .satisfies(sizes -> assertThat(sizes.get(0)).isGreaterThan(sizes.get(1)));
        }
    }

    @ParameterizedTest
    @CsvSource({"segments, segment", "files, truth.changes", "lines, truth.replacedLines", "places, truth.isHit"})
    void writesExamplesWithAValueForEveryName(String kind, String column) throws IOException {
        Path file = work.resolve("examples.tsv");
        run("examples", "--kind", kind, "--out", file.toString());

        List<List<String>> rows = Files.readAllLines(file).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
        assertThat(rows.get(0)).contains(column).doesNotHaveDuplicates();
        assertThat(rows)
                .hasSizeGreaterThan(2)
                .allMatch(row -> row.size() == rows.get(0).size());
    }

    @Test
    void namesAFolderThatIsNoRepository() {
        assertThat(ReplayCommand.commandLine().setErr(new PrintWriter(errors)).execute(work.toString()))
                .isEqualTo(2);
        assertThat(errors.toString()).isEqualToIgnoringNewLines("coedpilot-bench: not a git repository: " + work);
    }

    private List<String> run(String... arguments) {
        StringWriter out = new StringWriter();
        int exit = ReplayCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors))
                .execute(Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--model", ShippedPack.toRun().toString(), root.toString()))
                        .toArray(String[]::new));
        assertThat(exit).as(errors.toString()).isZero();
        return out.toString().lines().toList();
    }
}
