package dev.coedpilot.bench.finish;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.syntax.Languages;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Counts false alarms: an author who has committed has, nearly always, left nothing broken. */
@Command(
        name = "finished",
        description = "Runs the known lane on whole commits, and lists those in which it flags something.",
        showDefaultValues = true)
public final class FinishedCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "CLONE",
            arity = "1..*",
            description = "Git repositories, which are only read. CLONE@ID starts at that commit.")
    List<Path> clones = List.of();

    @Option(names = "--commits", description = "How many commits of each that change code, from the newest back.")
    int count = 75;

    @Option(names = "--skip", description = "How many of the newest to leave out first.")
    int skip;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() {
        if (count < 1 || skip < 0) {
            throw new BadInputException("--commits is at least 1, and --skip cannot be negative");
        }
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        KnownLane lane = new KnownLane(Languages.sources());
        List<String> rows = new ArrayList<>(List.of("| Repository | Commits with a flag |", "| --- | --- |"));
        List<Boolean> all = new ArrayList<>();
        for (Path path : clones) {
            try (Clone clone = new Clone(path)) {
                List<Boolean> own = clone.wholeCommits()
                        .skip(skip)
                        .limit(count)
                        .map(commit -> hasFlags(lane, clone.name(), commit, out))
                        .toList();
                rows.add(row(clone.name(), own));
                all.addAll(own);
            }
        }
        rows.add(row("all", all));
        rows.forEach(out::println);
        out.flush();
        return 0;
    }

    private static boolean hasFlags(KnownLane lane, String repository, Clone.WholeCommit commit, PrintWriter out) {
        String name = repository + "@" + commit.id();
        KnownInput input = new KnownInput(commit.before().get(), commit.after().get());
        List<KnownPlace> places;
        try {
            places = lane.find(input, Cancellation.NEVER).places();
        } catch (RuntimeException e) {
            throw new IllegalStateException("the lane failed on " + name, e);
        }
        if (!places.isEmpty()) {
            out.println(name + " " + commit.summary());
        }
        for (KnownPlace known : places) {
            Line line = new Line(known.place().path(), known.place().range().start());
            out.println("  " + line + " " + known.reason());
            out.println("      " + line.textIn(input.now().files()).strip());
        }
        out.flush();
        return !places.isEmpty();
    }

    private static String row(String name, List<Boolean> flagged) {
        return "| " + name + " | " + FinishReport.share(Collections.frequency(flagged, true), flagged.size()) + " |";
    }
}
