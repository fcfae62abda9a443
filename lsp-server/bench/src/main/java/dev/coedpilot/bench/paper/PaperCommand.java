package dev.coedpilot.bench.paper;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.git.CommitSource.Wanted;
import dev.coedpilot.bench.run.Workers;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the paper's measures as a Markdown table. */
@Command(name = "paper", description = "Scores files, lines and text as the paper does.", showDefaultValues = true)
public final class PaperCommand implements Callable<Integer> {
    /** As in the paper's data. */
    static final int MIN_HUNKS = 3;

    @Mixin
    CommitSource source = new CommitSource();

    @Mixin
    Workers workers = new Workers();

    @Option(names = "--options", description = "How many texts to write for each hunk, from 1 to 10.")
    int options = OptionGenerator.MAX_OPTIONS;

    @Option(names = "--mix", description = "Add the hunks of another commit to the prior edits.")
    boolean mixes;

    @Option(
            names = "--by-hunk",
            description = "Give every hunk the same chance, as the paper does, rather than every commit.")
    boolean isByHunk;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (options < 1 || options > OptionGenerator.MAX_OPTIONS) {
            throw new BadInputException("--options must be from 1 to " + OptionGenerator.MAX_OPTIONS);
        }
        List<Clone> clones = source.open();
        try {
            Wanted wanted = source.withHunks(MIN_HUNKS, mixes ? 1 : 0);
            List<Trial> trials = workers.map(
                    source.pick(clones, isByHunk ? wanted.byHunk() : wanted),
                    worker -> new Trials(worker.models(), options)::of);
            PrintWriter out = requireNonNull(spec).commandLine().getOut();
            new PaperScores(trials, options).rows().forEach(out::println);
            out.flush();
            return 0;
        } finally {
            clones.forEach(Clone::close);
        }
    }
}
