package dev.coedpilot.server.cli;

import dev.coedpilot.engine.syntax.ParserUnavailableException;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.natives.LibraryCache;
import dev.coedpilot.inference.DjlRuntime;
import dev.coedpilot.inference.ModelPack;
import dev.coedpilot.inference.Placement;
import dev.coedpilot.inference.service.Jobs;
import dev.coedpilot.inference.service.RemoteModel;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.settings.ComputeSettings;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description =
                "Checks Java, the model, the natives, the GPU, the parsers and the service, and says how to mend them.")
final class DoctorCommand implements Callable<Integer> {
    private static final LocalSetup.Choice ON_PROCESSOR = new LocalSetup.Choice(Placement.CPU, "");

    private final Terminal terminal;
    private final List<BadInputException> faults = new ArrayList<>();

    @Mixin
    SettingsOptions options;

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings settings = options.settings();
        LocalSetup setup = LocalSetup.of(settings);
        Path pack = settings.model();
        terminal.printResults(out -> {
            out.println("CoEdPilot " + Cli.VERSION);
            // The launchers refuse a Java that is too old, as it cannot even load this class.
            check(out, "Java", () -> Runtime.version() + " in " + System.getProperty("java.home"));
            check(out, "Model", () -> ModelPack.open(pack).name() + " in " + pack);
            LocalSetup.Choice choice = faults.isEmpty() ? checkGpu(out, setup) : ON_PROCESSOR;
            check(out, "Natives", () -> {
                if (faults.isEmpty()) {
                    setup.requireSafeLibraries();
                }
                return DjlRuntime.start(choice.placement(), LibraryCache.Check.FULL);
            });
            if (faults.isEmpty()) {
                check(out, "Device", () -> TrialRun.of(setup, choice));
            } else {
                print(out, "Device", "skipped", "it needs the model and the natives");
            }
            check(out, "Parsers", DoctorCommand::tryParsers);
            settings.compute().service().ifPresent(address -> check(out, "Service", () -> describe(address)));
        });
        if (!faults.isEmpty()) {
            throw faults.get(0);
        }
        return Cli.SUCCESS;
    }

    /** To have none is no fault, unless the user has asked for one. */
    private LocalSetup.Choice checkGpu(PrintStream out, LocalSetup setup) {
        try {
            LocalSetup.Choice choice = setup.choose();
            if (choice.placement().isOnGpu()) {
                print(out, "GPU", "ok", "in a trial it agreed with the processor");
            } else {
                String unasked =
                        setup.device() == ComputeSettings.Device.CPU ? "the device is cpu" : LocalSetup.UNPREPARED;
                print(out, "GPU", "unused", choice.note().isEmpty() ? unasked : choice.note());
            }
            return new LocalSetup.Choice(choice.placement(), "");
        } catch (BadInputException fault) {
            fail(out, "GPU", fault);
            return ON_PROCESSOR;
        }
    }

    private static String tryParsers() {
        try {
            return String.join(", ", Languages.tryParsers());
        } catch (ParserUnavailableException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static String describe(ServiceAddress address) {
        try {
            Jobs.Model model = new RemoteModel(address).describe();
            return address + " runs " + model.name() + " on its " + model.device() + ", with a budget of "
                    + model.budget();
        } catch (RemoteModel.Unavailable e) {
            throw new BadInputException("the model service is down: " + e.getMessage(), e);
        }
    }

    /** A part's failure is the one that every other command would give, which includes its remedy. */
    private void check(PrintStream out, String part, Supplier<String> finding) {
        try {
            print(out, part, "ok", finding.get());
        } catch (BadInputException fault) {
            fail(out, part, fault);
        }
    }

    private void fail(PrintStream out, String part, BadInputException fault) {
        faults.add(fault);
        print(out, part, "FAILED", String.valueOf(fault.getMessage()));
    }

    private static void print(PrintStream out, String part, String verdict, String detail) {
        out.printf(Locale.ROOT, "%-8s %-8s %s%n", part, verdict, Printable.line(detail));
    }
}
