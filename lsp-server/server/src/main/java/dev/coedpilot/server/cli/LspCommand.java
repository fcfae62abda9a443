package dev.coedpilot.server.cli;

import dev.coedpilot.server.lsp.Transport;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Runs the language server on stdin and stdout.")
final class LspCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--stdio",
            description = "Accepted for the clients that always pass it; there is no other transport.")
    boolean stdio;

    @Mixin
    SettingsFlags flags;

    LspCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return Transport.serve(terminal.in(), terminal.out(), flags.settings(), Cli.VERSION);
    }
}
