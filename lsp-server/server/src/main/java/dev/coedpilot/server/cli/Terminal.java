package dev.coedpilot.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Where a command reads and writes.
 *
 * @param coloured whether results go to a screen that shows colours
 */
public record Terminal(InputStream in, OutputStream out, PrintStream err, boolean coloured) {
    /** The launcher tells whether stdout is a terminal, which Java 17 cannot find out. */
    public static boolean wantsColour() {
        return Boolean.getBoolean("coedpilot.terminal")
                && Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    /** Lets {@code writer} print the results, and fails if they did not all arrive, as on a full disk. */
    void printResults(Consumer<PrintStream> writer) {
        PrintStream results = new PrintStream(out, true, UTF_8);
        writer.accept(results);
        if (results.checkError()) {
            throw new BadInputException("cannot write the results to stdout");
        }
    }
}
