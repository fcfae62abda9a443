package dev.coedpilot.inference.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.inference.DjlRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs {@link ProbeMain} in a child JVM, since libraries that do not fit DJL's binding kill the process that loads them. */
public final class Probe {
    /** CUDA's libraries take long to load from a cold disk. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Probe() {}

    /** Why the model cannot run on a GPU with these libraries; empty if it does, and agrees with the processor. */
    public static Optional<String> faultOfGpu(Path pack, Libtorch libtorch) {
        return libtorch.flaw()
                .or(() -> fault(List.of(pack.toString(), libtorch.folder().toString())));
    }

    /** The same for the processor, with whatever libraries the environment makes DJL load. */
    public static Optional<String> faultOfProcessor(Path pack) {
        return fault(List.of(pack.toString()));
    }

    private static Optional<String> fault(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // A crash is to leave no files in the user's project.
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                // It names no collector, as JAVA_TOOL_OPTIONS may name another.
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + System.getProperty("user.home"),
                "-cp",
                System.getProperty("java.class.path"),
                ProbeMain.class.getName()));
        command.addAll(arguments);
        try {
            Process child = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                return child.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        ? verdict(child)
                        : Optional.of(
                                "a trial of PyTorch's libraries did not end within " + PATIENCE.toSeconds() + " s");
            } finally {
                child.destroyForcibly();
            }
        } catch (IOException e) {
            return Optional.of("a trial of PyTorch's libraries did not start: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("a trial of PyTorch's libraries was interrupted");
        }
    }

    private static Optional<String> verdict(Process child) throws IOException {
        String said = new String(child.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith(ProbeMain.VERDICT))
                .map(line -> line.substring(ProbeMain.VERDICT.length()))
                .findFirst()
                .orElse("PyTorch's libraries crashed a trial process (exit code " + child.exitValue()
                        + "), as damaged ones do, and any other version than " + DjlRuntime.PYTORCH_VERSION);
        return Optional.of(said).filter(cause -> !cause.isEmpty());
    }
}
