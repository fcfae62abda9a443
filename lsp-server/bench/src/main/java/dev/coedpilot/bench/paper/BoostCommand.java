package dev.coedpilot.bench.paper;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.replay.Ratio;
import dev.coedpilot.bench.review.EndpointOptions;
import dev.coedpilot.bench.run.Workers;
import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the paper's RQ5 as a Markdown table. */
@Command(
        name = "boost",
        description = "Scores an LLM with a rough location against the engine's own.",
        showDefaultValues = true)
public final class BoostCommand implements Callable<Integer> {
    @Mixin
    CommitSource source = new CommitSource();

    @Mixin
    Workers workers = new Workers();

    @Mixin
    EndpointOptions llm = new EndpointOptions();

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        ChatModel chat = llm.chat().orElseThrow(() -> new BadInputException("--llmUrl is missing"));
        List<Clone> clones = source.open();
        try {
            List<LlmComparison.Results> all = workers.map(
                    source.pick(clones, source.withHunks(PaperCommand.MIN_HUNKS, 0)),
                    worker -> new LlmComparison(worker.models(), chat)::of);
            PrintWriter out = requireNonNull(spec).commandLine().getOut();
            out.println("| Generator | Hunks | Exact | 95% interval | Fails |");
            out.println("| --- | --- | --- | --- | --- |");
            out.println(row("LLM, rough location", all, LlmComparison.Results::rough));
            out.println(row("LLM, our location and priors", all, LlmComparison.Results::located));
            out.println(row("Shipped model, our location and priors", all, LlmComparison.Results::shipped));
            out.flush();
            return 0;
        } finally {
            clones.forEach(Clone::close);
        }
    }

    private static String row(
            String name, List<LlmComparison.Results> all, Function<LlmComparison.Results, LlmComparison.Result> arm) {
        Ratio right = Ratio.of(all, results -> arm.apply(results) == LlmComparison.Result.RIGHT ? 1 : 0, results -> 1);
        Ratio failed =
                Ratio.of(all, results -> arm.apply(results) == LlmComparison.Result.FAILED ? 1 : 0, results -> 1);
        return "| "
                + String.join(
                        " | ",
                        name,
                        String.valueOf(all.size()),
                        right.shown(100, "%.1f%%"),
                        right.interval(100, "%.0f%%"),
                        failed.shown(100, "%.1f%%"))
                + " |";
    }
}
