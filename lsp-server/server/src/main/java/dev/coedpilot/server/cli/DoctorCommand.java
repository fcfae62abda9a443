package dev.coedpilot.server.cli;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.DjlRuntime;
import dev.coedpilot.inference.ModelPack;
import dev.coedpilot.server.report.Printable;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Checks Java, the model and the native libraries, and says how to mend them.")
final class DoctorCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final List<BadInputException> faults = new ArrayList<>();

    @Mixin
    SettingsFlags flags;

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Path pack = flags.settings().model();
        terminal.printResults(out -> {
            out.println("CoEdPilot " + Cli.VERSION);
            // The launchers refuse a Java that is too old, as it cannot even load this class.
            check(out, "Java", () -> Runtime.version() + " in " + System.getProperty("java.home"));
            check(out, "Model", () -> ModelPack.open(pack).name() + " in " + pack);
            check(out, "Natives", DjlRuntime::start);
            if (faults.isEmpty()) {
                check(out, "Device", () -> TrialRun.of(pack));
            } else {
                print(out, "Device", "skipped", "it needs the model and the natives");
            }
        });
        if (!faults.isEmpty()) {
            throw faults.get(0);
        }
        return Cli.SUCCESS;
    }

    /** A part's failure is the one that every other command would give, which includes its remedy. */
    private void check(PrintStream out, String part, Supplier<String> finding) {
        try {
            print(out, part, "ok", finding.get());
        } catch (BadInputException fault) {
            faults.add(fault);
            print(out, part, "FAILED", String.valueOf(fault.getMessage()));
        }
    }

    private static void print(PrintStream out, String part, String verdict, String detail) {
        out.printf(Locale.ROOT, "%-8s %-8s %s%n", part, verdict, Printable.line(detail));
    }
}
