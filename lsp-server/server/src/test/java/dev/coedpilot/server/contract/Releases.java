package dev.coedpilot.server.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the releases promised, in one folder each. {@code contract/README.md} has the notation. */
final class Releases {
    static final Path FOLDER = Path.of("src/test/resources/contract").toAbsolutePath();

    private Releases() {}

    /** The files of all releases whose names end so. */
    static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(FOLDER, 2)) {
            List<Path> files = all.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }

    /** Their lines, without the blank ones and the comments. */
    static List<String> lines(String ending) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(ending)) {
            lines.addAll(Files.readAllLines(file));
        }
        lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
        return lines;
    }
}
