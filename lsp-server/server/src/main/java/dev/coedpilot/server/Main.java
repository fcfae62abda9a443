package dev.coedpilot.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.server.cli.Cli;
import dev.coedpilot.server.cli.Terminal;
import dev.coedpilot.server.lsp.transport.Transport;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        int exitCode = Cli.INTERNAL_ERROR;
        try {
            exitCode = run(args);
        } catch (RuntimeException | Error e) {
            System.err.println("coedpilot: internal error: " + e);
        } finally {
            // Left to itself the JVM would exit with 1, which means that a place is flagged. On Windows it does so
            // after
            // a crash too, so the launcher there asks for another code, and translates that.
            System.exit(exitCode == 1 ? Integer.getInteger("coedpilot.exitCodeFor1", 1) : exitCode);
        }
    }

    private static int run(String[] args) {
        // Stdout carries results or LSP messages, so nothing that a library prints may reach it.
        OutputStream stdout = new FileOutputStream(FileDescriptor.out);
        PrintStream stderr = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.setOut(stderr);
        System.setErr(stderr);
        // LSP4J logs a client's mistakes here, by default with a stack trace each.
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%4$s %5$s%n");
        // It also notes each optional request that a server lacks, which the Emacs package sends as a ping.
        Logger.getLogger("").setLevel(Level.WARNING);
        if (args.length > 0 && args[0].equals("lsp")) {
            Transport.preload();
        }
        return Cli.run(new Terminal(System.in, stdout, stderr, Terminal.wantsColour()), args);
    }
}
