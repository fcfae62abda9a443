package dev.coedpilot.bench.speed;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times a server on the commits of some projects. */
@Command(
        name = "speed",
        description = "Replays commits through the real server over LSP, and times it beside the paper's line locator.",
        showDefaultValues = true)
public final class SpeedCommand implements Callable<Integer> {
    @Mixin
    CommitSource source = new CommitSource();

    @Option(
            names = "--server",
            paramLabel = "WORD",
            description = "What starts the server, a word each time. It must leave the pause as it is.")
    List<String> command = new ArrayList<>(List.of("./coedpilot", "lsp"));

    @Option(names = "--renames", description = "How many functions to rename in each project.")
    int renames = 20;

    @Option(
            names = "--baseline",
            paramLabel = "WINDOWS",
            description = "How many windows the baseline reads after each commit.")
    int baselineWindows = 1;

    @Option(names = "--idle", paramLabel = "SECONDS", description = "How long to watch the server at rest.")
    int idleSeconds = 10;

    @Option(names = "--busy", description = "Keep one core busy throughout, as a compiler would.")
    boolean isBusy;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (renames < 0 || baselineWindows < 0 || idleSeconds < 0) {
            throw new BadInputException("--renames, --baseline and --idle cannot be negative");
        }
        List<Clone> clones = source.open();
        Map<String, Samples> projects = new LinkedHashMap<>();
        int freeCores = Math.max(Runtime.getRuntime().availableProcessors() - (isBusy ? 1 : 0), 1);
        Thread compiler = new Thread(this::keepBusy);
        compiler.start();
        try (PaperLocator baseline = baselineWindows == 0 ? null : new PaperLocator(freeCores)) {
            SpeedRun run = new SpeedRun(
                    command, renames, Duration.ofSeconds(idleSeconds), Optional.ofNullable(baseline), baselineWindows);
            for (Clone clone : clones) {
                List<Commit> commits = source.pick(List.of(clone), source.withHunks(2, 0));
                if (commits.isEmpty()) {
                    throw new BadInputException(clone.name() + " has no commit to replay");
                }
                projects.put(clone.name(), run.measure(commits));
            }
        } finally {
            compiler.interrupt();
            clones.forEach(Clone::close);
        }
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        new SpeedReport(projects).lines().forEach(out::println);
        out.flush();
        return 0;
    }

    private void keepBusy() {
        while (isBusy && !Thread.interrupted()) {
            var unused = BigInteger.probablePrime(256, ThreadLocalRandom.current());
        }
    }
}
