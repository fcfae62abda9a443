package dev.coedpilot.server.cli;

import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.review.ExampleStore;
import dev.coedpilot.server.review.JsonLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "examples",
        description = "Counts the stored examples for the LLM, or adds to them.",
        sortOptions = false)
final class ExamplesCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--import",
            paramLabel = "FILE",
            description = "JSON lines with comment, before, after and perhaps intention.")
    @Nullable
    Path imported;

    @Mixin
    SettingsOptions options;

    ExamplesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        ExampleStore store = new ExampleStore(options.settings().llm().examples());
        String added = imported == null ? "" : "Added " + store.add(read(imported)) + ". ";
        String count = Printable.count(store.read(terminal::note).size(), "example");
        terminal.printResults(out -> out.println(Printable.line(added + store.file() + " holds " + count + ".")));
        return Cli.SUCCESS;
    }

    private List<Example> read(Path file) {
        List<Example> examples = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        JsonLines.read(file, line -> {
            try {
                Example example = ExampleStore.parse(line.fields());
                if (!example.fitsAPrompt()) {
                    throw new BadInputException("it is too long for a prompt");
                }
                examples.add(example);
            } catch (BadInputException e) {
                faults.add("line " + line.number() + ": " + e.getMessage());
            }
        });
        if (examples.isEmpty()) {
            throw new BadInputException(file + " holds no example" + (faults.isEmpty() ? "" : "; " + faults.get(0)));
        }
        faults.forEach(fault -> terminal.note("Left out " + fault));
        return examples;
    }
}
