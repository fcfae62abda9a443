package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.server.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real signals to a real process. The JVM takes Ctrl-C as it takes SIGTERM, but a build may run with it ignored. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no such signals")
class InterruptionTest {
    private static final String CALLER = "import mail\n\nmail.send(1)\n";
    private static final List<String> CALLERS =
            IntStream.range(100, 250).mapToObj(number -> "use" + number + ".py").toList();

    @TempDir
    Path root;

    @TempDir
    Path outside;

    private Folder folder;
    private Shop shop;

    @BeforeEach
    void renameWhatManyFilesCall() {
        folder = new Folder(root).write("mail.py", Shop.MAIL);
        CALLERS.forEach(path -> folder.write(path, CALLER));
        shop = new Shop(folder.commit()).renameTo("post");
    }

    @Test
    void whileCopiesAreMadeItLeavesNoneOfThemAndAllFilesAlike() throws IOException {
        stopWhen(() -> !copies().isEmpty());

        assertThat(copies()).isEmpty();
        assertThat(texts()).singleElement().isIn(CALLER, CALLER.replace("send", "post"));
    }

    @Test
    void whileTheBuildChecksItSaysThatNothingIsVerified() throws IOException {
        Path started = outside.resolve("started");
        Process process = stopWhen(
                () -> Files.exists(started),
                "--verify",
                "if grep -q post use100.py; then touch '" + started + "'; sleep 60; fi");

        assertThat(process.exitValue()).isEqualTo(143);
        assertThat(Files.readString(outside.resolve("err"))).contains("What was written is not verified");
        assertThat(copies()).isEmpty();
        assertThat(texts()).containsExactly(CALLER.replace("send", "post"));
    }

    @Test
    void copiesAreNoEditsAndGoOnceTheirProcessHas() throws IOException {
        Process ended = new ProcessBuilder("true").start().onExit().join();
        String inUse = ".coedpilot-" + ProcessHandle.current().pid() + "-1.tmp";
        folder.write(".coedpilot-" + ended.pid() + "-1.tmp", CALLER)
                .write(inUse, CALLER)
                .write("mail.py", Shop.MAIL);

        assertThat(shop.suggest().out()).startsWith("There is nothing to follow up");
        assertThat(copies()).hasSize(2);
        shop.suggest("--apply");
        assertThat(copies()).containsExactly(inUse);
    }

    private Process stopWhen(BooleanSupplier isDue, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "suggest",
                root.toString(),
                "--known",
                "--apply"));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(outside.resolve("err").toFile())
                .start();
        while (process.isAlive() && !isDue.getAsBoolean()) {
            LockSupport.parkNanos(1_000_000);
        }
        process.destroy();
        assertThat(process.onExit().join().exitValue())
                .as(Files.readString(outside.resolve("err")))
                .isIn(0, 143);
        return process;
    }

    private List<String> copies() {
        return Stream.of(root.toFile().list())
                .filter(name -> name.endsWith(".tmp"))
                .toList();
    }

    private List<String> texts() {
        return CALLERS.stream().map(folder::read).distinct().toList();
    }
}
