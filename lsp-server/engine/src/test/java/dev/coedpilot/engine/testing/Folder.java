package dev.coedpilot.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A folder of files for a test, and real git to run in it. */
public record Folder(Path root) {
    public Folder write(String path, String content) {
        return write(path, content.getBytes(UTF_8));
    }

    public Folder write(String path, byte[] content) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] bytes(String path) {
        try {
            return Files.readAllBytes(root.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String path) {
        return new String(bytes(path), UTF_8);
    }

    /** Makes the folder a repository if need be, and commits everything. */
    public Folder commit() {
        git("init", "-q");
        git("add", "-A");
        git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-q", "-m", "Change things");
        return this;
    }

    public String git(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(root.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment()
                .putAll(Map.of("GIT_CONFIG_GLOBAL", root.resolve("none").toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        try {
            Process git = builder.start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            assertThat(git.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            return abort("git is not installed");
        }
    }
}
