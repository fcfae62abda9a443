package dev.coedpilot.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** One run of the command line, in this JVM or as a process. */
@SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
public record Run(int exitCode, byte[] bytes, String err) {
    public static Run of(String... arguments) {
        return answering("", arguments);
    }

    static Run answering(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Cli.run(
                new Terminal(
                        new ByteArrayInputStream(input.getBytes(UTF_8)), out, new PrintStream(err, true, UTF_8), false),
                arguments);
        return new Run(exitCode, out.toByteArray(), err.toString(UTF_8));
    }

    public static Run of(ProcessBuilder command, Path errorFile) throws IOException {
        Process process = command.redirectError(errorFile.toFile()).start();
        byte[] out = process.getInputStream().readAllBytes();
        return new Run(process.onExit().join().exitValue(), out, Files.readString(errorFile));
    }

    public String out() {
        return new String(bytes, UTF_8);
    }

    void assertRefused(String cause) {
        assertThat(err.lines())
                .singleElement()
                .asString()
                .startsWith("coedpilot: ")
                .contains(cause);
        assertThat(out()).isEmpty();
        assertThat(exitCode).isEqualTo(2);
    }
}
