package dev.coedpilot.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.client.MemoryProbe;
import dev.coedpilot.bench.client.ProjectCopy;
import dev.coedpilot.bench.client.ServerProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a {@link SimulatedUser} against a server, and measures its memory on the way. */
@Command(
        name = "soak",
        description = "Edits a copy of a project through the real server, and reports the server's memory.",
        showDefaultValues = true)
public final class SoakCommand implements Callable<Integer> {
    private static final int TENTHS = 10;

    @Parameters(index = "0", paramLabel = "FOLDER", description = "The project, which is only read.")
    Path folder = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "What starts the server, after --, such as: -- ./coedpilot lsp")
    List<String> command = new ArrayList<>();

    @Option(names = "--changes", description = "How many changes to make; each tenth has at least one round's.")
    int changes = 20_000;

    @Option(names = "--seed", description = "The seed of the random work.")
    long seed = 1;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        try (ProjectCopy project = ProjectCopy.of(folder);
                ServerProcess server = new ServerProcess(new ProcessBuilder(command))) {
            server.initialize(project.root());
            MemoryProbe probe = new MemoryProbe(server.jvmId());
            SimulatedUser day = new SimulatedUser(server, project.files(), seed);
            List<MemorySample> samples = new ArrayList<>();
            out.println(SoakReport.HEADER);
            for (int number = 1; number <= TENTHS; number++) {
                MemorySample sample = workUntil((long) changes * number / TENTHS, day, probe);
                samples.add(sample);
                out.println(SoakReport.row(number, sample));
                out.flush();
            }
            out.println();
            SoakReport.growth(samples).forEach(out::println);
            out.println(day.summary());
            out.flush();
            return server.shutDown();
        }
    }

    private static MemorySample workUntil(long changes, SimulatedUser day, MemoryProbe probe)
            throws IOException, InterruptedException {
        List<Long> resident = new ArrayList<>();
        do {
            day.burst();
            resident.add(probe.residentBytes());
        } while (day.changes() < changes);
        return new MemorySample(day.changes(), resident, probe.liveHeap());
    }
}
