package dev.coedpilot.server.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's own build or type check, which the shell runs in the project's folder. */
public record BuildCommand(String command, Path folder, Duration limit) {
    private static final Duration POLL = Duration.ofMillis(250);

    /** A daemon that the build has started may keep the output open for good. */
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);

    /** What a POSIX shell and Windows' exit with when they cannot find or start a program. */
    private static final Set<Integer> NOT_STARTED = Set.of(126, 127, 9009);

    private static final Pattern CHANGE_OF_FOLDER = Pattern.compile("\\s*\\(?cd\\s+(\"[^\"]+\"|'[^']+'|[^\\s;&]+)");

    /**
     * @param errors with their paths as they were printed
     * @param unreadable the message for a command that failed with no error that names a line
     */
    record Result(List<CompilerError> errors, Optional<String> unreadable) {}

    /**
     * @param notes is told if output was dropped
     * @throws BadInputException if it cannot start, or takes too long
     */
    Result run(Consumer<String> notes) {
        Process process = start();
        BoundedOutput output = new BoundedOutput();
        Thread reader = new Thread(() -> output.readFrom(process.getInputStream()), "verify-output");
        reader.setDaemon(true);
        reader.start();
        try {
            if (!await(process)) {
                throw new BadInputException("--verify: `" + command + "` was stopped after " + limit.toSeconds()
                        + " s; --verifyTimeout gives it longer");
            }
            reader.join(LAST_OUTPUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BadInputException("--verify was interrupted", e);
        }
        if (output.isCut()) {
            notes.accept("`" + command + "` printed too much; only the start and the end were read.");
        }
        List<String> lines = ErrorReader.plainLines(new String(output.bytes(), UTF_8));
        List<CompilerError> errors = ErrorReader.read(lines);
        if (!errors.isEmpty() || process.exitValue() == 0) {
            return new Result(errors, Optional.empty());
        }
        if (NOT_STARTED.contains(process.exitValue())) {
            throw new BadInputException("--verify: `" + command + "` cannot be run; " + lastWords(lines));
        }
        return new Result(
                errors,
                Optional.of("--verify: `" + command + "` exited with " + process.exitValue()
                        + ", but printed no error with a path and a line; " + lastWords(lines)));
    }

    /** Where its relative paths most likely start. */
    Path workingFolder() {
        Matcher cd = CHANGE_OF_FOLDER.matcher(command);
        return cd.lookingAt() ? folder.resolve(cd.group(1).replaceAll("[\"']", "")) : folder;
    }

    private Process start() {
        List<String> shell =
                File.separatorChar == '\\' ? List.of("cmd", "/c", command) : List.of("/bin/sh", "-c", command);
        try {
            Process process = new ProcessBuilder(shell)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new BadInputException("--verify: cannot start the shell: " + e.getMessage(), e);
        }
    }

    /** Tells whether it ended in time. If not, or if this program is ended first, it is killed with all it started. */
    private boolean await(Process process) throws InterruptedException {
        // A process whose parent has ended is no descendant any more, so they are noted as they appear.
        Set<ProcessHandle> started = ConcurrentHashMap.newKeySet();
        Thread killer = new Thread(() -> kill(process, started));
        Runtime.getRuntime().addShutdownHook(killer);
        long deadline = System.nanoTime() + limit.toNanos();
        boolean hasEnded = false;
        try {
            while (!hasEnded && System.nanoTime() - deadline < 0) {
                process.descendants().forEach(started::add);
                hasEnded = process.waitFor(POLL.toMillis(), TimeUnit.MILLISECONDS);
            }
            return hasEnded;
        } finally {
            if (!hasEnded) {
                kill(process, started);
            }
            removeHook(killer);
        }
    }

    private static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw new BadInputException("--verify was interrupted", shuttingDown);
        }
    }

    private static void kill(Process process, Set<ProcessHandle> started) {
        Stream.concat(Stream.of(process.toHandle()), started.stream())
                .filter(ProcessHandle::isAlive)
                .flatMap(each -> Stream.concat(Stream.of(each), each.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    /** Maven ends with advice, so its first complaint says more. */
    private static String lastWords(List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith("[ERROR]"))
                .findFirst()
                .or(() -> lines.stream().filter(line -> !line.isBlank()).reduce((first, second) -> second))
                .map(line -> "it said: " + line.strip())
                .orElse("it printed nothing");
    }
}
