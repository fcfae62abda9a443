package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.server.Library;
import dev.coedpilot.server.PackagedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program as a process. */
class CommandLineIT {
    @TempDir
    Path scratch;

    @Test
    void theDemoFlagsAllThreeCallers() throws IOException {
        ShippedPack.toRun();
        Run run = run(PackagedServer.command(List.of(), "demo"));

        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .contains(
                        "3 known places of 1 change, all flagged.",
                        "Checkout.java:7",
                        "Newsletter.java:7",
                        "PasswordReset.java:5",
                        "this.mailer = new Mailer(config.host(), config.port());",
                        "Mailer mailer = new Mailer(host, port);");
    }

    @Test
    void anUnsupportedPlatformGetsOneLine() throws IOException {
        run(PackagedServer.command(List.of("-Dos.arch=riscv64"), "demo")).assertRefused("unsupported platform");
    }

    @Test
    void aBuildForAnotherPlatformGetsOneLine() throws IOException {
        ShippedPack.toRun();
        List<String> other = System.getProperty("os.arch").equals("amd64")
                ? List.of("-Dos.name=Linux", "-Dos.arch=aarch64")
                : List.of("-Dos.name=Linux", "-Dos.arch=amd64");
        run(PackagedServer.command(other, "demo")).assertRefused("no native libraries for linux-");
    }

    @Test
    void withoutAParserNothingIsKnownAndThatIsAnError() throws IOException {
        Folder project = Library.writeTo(scratch.resolve("project")).commit();
        Files.writeString(project.root().resolve("Added.java"), "class Added {}\n");

        run(PackagedServer.command(
                        List.of("-Dos.arch=riscv64"), "suggest", project.root().toString(), "--known", "--check"))
                .assertRefused("tree-sitter has no library");
    }

    @Test
    void readingARepositoryWritesNothing() throws IOException {
        Path home = Files.createDirectory(scratch.resolve("home"));
        Folder project = Library.writeTo(scratch.resolve("project")).commit();
        FileTime touched = Files.getLastModifiedTime(project.root().resolve(".git"));
        ProcessBuilder command = PackagedServer.command(
                List.of("-Duser.home=" + home), "suggest", project.root().toString());
        command.environment().remove("XDG_CONFIG_HOME");

        assertThat(run(command).out()).contains("nothing to follow up");
        assertThat(home).isEmptyDirectory();
        assertThat(Files.getLastModifiedTime(project.root().resolve(".git"))).isEqualTo(touched);
    }

    private Run run(ProcessBuilder command) throws IOException {
        return Run.of(command, scratch.resolve("err"));
    }
}
