package dev.coedpilot.bench.speed;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.bench.run.Workers;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Passage;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times the model's two large jobs alone, which is how a GPU is judged. */
@Command(
        name = "device",
        description = "Times one job of many windows and one of five options, on real code.",
        showDefaultValues = true)
public final class DeviceCommand implements Callable<Integer> {
    private static final int WINDOW_LINES = 12;
    private static final int OPTIONS = 5;

    @Mixin
    CommitSource source = new CommitSource();

    @Mixin
    Workers workers = new Workers();

    @Option(names = "--windows", description = "How many go into the job.")
    int windows = 256;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (windows < 1 || workers.hasCache()) {
            throw new BadInputException("--windows must be at least 1, and --cache would leave nothing to time");
        }
        List<Clone> clones = source.open();
        try {
            List<Commit> commits = source.pick(clones, source.withHunks(2, 0));
            Samples samples = workers.with(models -> measure(commits, models));
            PrintWriter out = requireNonNull(spec).commandLine().getOut();
            SpeedReport.ofMeasures(
                            Map.of(windows + " windows", samples), List.of(Measure.MANY_WINDOWS, Measure.FIVE_OPTIONS))
                    .forEach(out::println);
            out.flush();
        } finally {
            clones.forEach(Clone::close);
        }
        return 0;
    }

    private Samples measure(List<Commit> commits, Models models) {
        Samples samples = new Samples();
        Predictor predictor = new Predictor(models, Tuning.DEFAULT);
        for (Commit commit : commits) {
            PartialCommit partial = PartialCommit.start(commit);
            PredictionInput input = partial.input("");
            List<Passage> passages = passagesIn(input);
            predictor.prepare(input.snapshot(), Cancellation.NEVER);
            samples.time(Measure.MANY_WINDOWS, () -> models.lines().labelAll(passages, Cancellation.NEVER));
            samples.time(
                    Measure.FIVE_OPTIONS,
                    () -> predictor.options(input, partial.pending().get(0).place(), OPTIONS, Cancellation.NEVER));
        }
        return samples;
    }

    private List<Passage> passagesIn(PredictionInput input) {
        Prompt prompt = new Prompt("", input.edits().stream().map(Edit::change).toList());
        List<Passage> passages = input.snapshot().files().entrySet().stream()
                .filter(file -> FileName.of(file.getKey()).isCode())
                .flatMap(file -> IntStream.range(0, file.getValue().size() / WINDOW_LINES)
                        .mapToObj(number -> new LineRange(number * WINDOW_LINES, (number + 1) * WINDOW_LINES))
                        .map(lines -> new Passage(prompt, input.window(file.getKey(), lines))))
                .limit(windows)
                .toList();
        if (passages.size() < windows) {
            throw new BadInputException("the project has only " + passages.size() + " windows");
        }
        return passages;
    }
}
