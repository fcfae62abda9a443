package dev.coedpilot.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.server.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class SoakTest {
    private static final long MEGABYTE = 1 << 20;
    private static final int FILES = 15;

    @TempDir
    Path root;

    private final StringWriter output = new StringWriter();
    private final StringWriter errors = new StringWriter();

    @Test
    void aShortRunFillsTheTableAndLeavesTheProjectAlone() {
        String source = "def show_user(key):\n    user = fetch_user(key)\n    return render_page(user)\n";
        Folder project = new Folder(root);
        for (int file = 0; file < FILES; file++) {
            project.write("view" + file + ".py", source);
        }

        assertThat(soak(ShippedPack.toRun())).as(errors.toString()).isZero();

        assertThat(output.toString().lines().filter(line -> line.matches("(\\| [\\d.]+ ){6}\\|")))
                .hasSize(10);
        assertThat(output.toString())
                .containsPattern("resident \\d\\.\\d\\d, live heap \\d\\.\\d\\d")
                .contains("finished rounds 10", "refused requests", "accepted flags")
                .doesNotContain("bad requests that were answered");
        for (int file = 0; file < FILES; file++) {
            assertThat(project.read("view" + file + ".py")).isEqualTo(source);
        }
    }

    @Test
    void aServerWithoutItsModelIsNotMeasured() {
        new Folder(root).write("view.py", "user = fetch_user(key)\n");

        assertThat(soak(root.resolve("missing"))).isNotZero();
        assertThat(errors.toString()).contains("the server failed", "no model pack");
    }

    @Test
    void theReportShowsALeakAndItsClassButNotTheWarmUp() {
        List<MemorySample> samples = LongStream.rangeClosed(1, 10)
                .mapToObj(number -> new MemorySample(
                        0,
                        List.of(number == 1 ? MEGABYTE : (380 + 10 * number) * MEGABYTE),
                        Map.of("Index", 6 * MEGABYTE, "Leaked", number * MEGABYTE)))
                .toList();

        assertThat(SoakReport.growth(samples))
                .containsExactly(
                        "Last tenth against tenth 2: resident 1.20, live heap 2.00",
                        "Classes that grew most: Leaked +8192 KB");
    }

    private int soak(Path pack) {
        assumeTrue(Files.exists(Path.of("/proc/self/status")), "the soak reads memory from Linux's /proc");
        return new CommandLine(new SoakCommand())
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(errors))
                .execute(
                        "--changes=10",
                        root.toString(),
                        "--",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "lsp",
                        // Such random work seldom earns a flag at the default threshold.
                        "--threshold=0.1",
                        "--budget=700",
                        "--model=" + pack);
    }
}
