package dev.coedpilot.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.util.FileUtils;

/** The archive, unpacked for a user who has Java, a few standard tools and nothing else. */
final class Installation {
    private static final List<String> TOOLS = List.of("dirname", "locale", "mkdir", "readlink", "sed", "uname");

    final Path folder;
    final Path userHome;
    final boolean isCutOffFromTheNetwork;

    private final Path path;
    private final List<String> isolation;

    Installation(Path scratch) throws IOException {
        assumeTrue(File.separatorChar == '/', "the archive's test needs a POSIX shell");
        assumeTrue(onPath("unzip").isPresent(), "unzip is not installed");
        Path archive = Path.of(System.getProperty("archive.file"));
        // A shell makes the folder and the first link, as this JVM's locale may be unable to spell the name.
        String script = """
                programs="$PWD/$(printf 'mes progr\\303\\240mmes')"
                mkdir "$programs" path home && unzip -q "$1" -d "$programs" && ln -s "$programs"/* unpacked
                """;
        Outcome unpacking = Outcome.of(
                new ProcessBuilder("sh", "-c", script, "sh", archive.toString()).directory(scratch.toFile()));
        assertThat(unpacking).isEqualTo(new Outcome(0, ""));
        folder = scratch.resolve("unpacked");
        userHome = scratch.resolve("home");
        path = scratch.resolve("path");
        Files.createSymbolicLink(path.resolve("coedpilot"), Path.of("../unpacked/bin/coedpilot"));
        Files.createSymbolicLink(path.resolve("java"), Path.of(System.getProperty("java.home"), "bin", "java"));
        for (String tool : TOOLS) {
            Files.createSymbolicLink(path.resolve(tool), onPath(tool).orElseThrow());
        }
        Optional<Path> unshare = onPath("unshare");
        isCutOffFromTheNetwork = unshare.isPresent()
                && Outcome.of(new ProcessBuilder(unshare.get().toString(), "-rn", "true"))
                                .exitCode()
                        == 0;
        isolation = isCutOffFromTheNetwork ? List.of(unshare.get().toString(), "-rn") : List.of();
    }

    ProcessBuilder coedpilot(String... arguments) {
        List<String> words = new ArrayList<>(isolation);
        words.add(path.resolve("coedpilot").toString());
        words.addAll(List.of(arguments));
        ProcessBuilder command = new ProcessBuilder(words).directory(userHome.toFile());
        command.environment().clear();
        command.environment()
                .putAll(Map.of(
                        "PATH", path.toString(),
                        "HOME", userHome.toString(),
                        // Java takes the home folder from the user's account, not from HOME.
                        "COEDPILOT_JAVA_OPTS", "-Duser.home=" + userHome));
        return command;
    }

    /** JUnit would remove them too, but with a warning for each. */
    void removeLinks() throws IOException {
        FileUtils.delete(path.toFile(), FileUtils.RECURSIVE);
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
