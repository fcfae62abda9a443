package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** A checkout or a copy changes the files' times, and must not change what {@code suggest} says of them. */
class FileTimesTest {
    private static final String MAIL = "def send(to):\n    return deliver(to)\n";
    private static final String REPORT = """
            def daily(rows):
                log.info("daily report", rows)
                return total(rows, 1)


            def weekly(rows):
                log.info("weekly report", rows)
                return total(rows, 7)
            """;
    private static final List<String> PATHS = List.of("mail.py", "orders.py", "sales.py", "stock.py", "new.py");

    /** Two orders, and so two sets of times, for the files. */
    @Property(seed = "1", tries = 2, shrinking = ShrinkingMode.OFF)
    void theSameTreeGivesTheSameAnswer(@ForAll("orders") List<String> one, @ForAll("orders") List<String> other)
            throws IOException {
        Path root = Files.createTempDirectory("times");
        try {
            new Folder(root)
                    .write("mail.py", MAIL)
                    .write("orders.py", "import mail\n\nmail.send(1)\n")
                    .write("sales.py", REPORT)
                    .write("stock.py", REPORT)
                    .commit()
                    .write("mail.py", MAIL.replace("send", "post"))
                    .write("sales.py", REPORT.replaceFirst("log.info", "log.debug"))
                    .write("stock.py", REPORT.replaceFirst("log.info", "log.warning"))
                    .write("new.py", "limit = 1\n");

            assertThat(suggest(root, one)).contains("\"known\"", "\"guessed\"").isEqualTo(suggest(root, other));
        } finally {
            try (Stream<Path> files = Files.walk(root)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    @Provide
    Arbitrary<List<String>> orders() {
        return Arbitraries.shuffle(PATHS);
    }

    private static String suggest(Path root, List<String> savedInOrder) throws IOException {
        for (String path : savedInOrder) {
            Files.setLastModifiedTime(
                    root.resolve(path), FileTime.fromMillis(60_000L * (savedInOrder.indexOf(path) + 1)));
        }
        Run run = Run.of(
                "suggest",
                root.toString(),
                "--model",
                ShippedPack.toRun().toString(),
                "--format",
                "json",
                "--limit",
                "4");
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return run.out();
    }
}
