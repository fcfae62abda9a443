package dev.coedpilot.server.cli;

import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.backend.Failover;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.patch.FilePatch;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.review.AnsweredComment;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.review.ReviewFollowUps;
import dev.coedpilot.server.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "refine",
        description = "Turns review comments into fixes, and lists the edits that follow from those.",
        sortOptions = false)
final class RefineCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    CommentOptions input;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), diff, json or sarif.")
    @Nullable
    Format format;

    @Option(
            names = "--apply",
            description = "Write each comment's best fix to its file. Follow-up edits are only listed.")
    boolean apply;

    @Option(names = "--no-follow-ups", description = "Do not look for the edits that follow, which is faster.")
    boolean skipsFollowUps;

    @Option(names = "--color", paramLabel = "WHEN", description = "auto (the default), always or never.")
    Terminal.When colour = Terminal.When.AUTO;

    @Mixin
    SettingsOptions options;

    RefineCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        input.check();
        Settings settings = options.settings();
        if (input.batch != null) {
            answerBatch(settings);
        } else {
            resolve(input.place(terminal, settings), settings);
        }
        return Cli.SUCCESS;
    }

    private void answerBatch(Settings settings) throws IOException {
        if (apply || (format != null && format != Format.JSON)) {
            throw new BadInputException(
                    "--batch only prints JSON lines, so it takes no " + (apply ? "--apply" : "other --format"));
        }
        try (LocalSetup.Loaded local = LocalSetup.of(settings).load()) {
            Batch batch = new Batch(reviser(terminal.llm(settings), terminal.failover(local, settings)));
            input.readBatch(terminal, line -> terminal.printResults(out -> out.println(batch.answer(line))));
        }
    }

    private static Function<ReviewRequest, Revision> reviser(Llm llm, Failover models) {
        return request -> llm.revise(
                request,
                () -> models.run(backend ->
                        new Reviewer(new RuleInterpreter(backend.models())).revise(request, Cancellation.NEVER)),
                Cancellation.NEVER);
    }

    private void resolve(CommentOptions.Placed placed, Settings own) {
        Settings settings = own.within(List.of(placed.folder().project()));
        Llm llm = terminal.llm(settings);
        WorkingFiles files = placed.folder().files(placed.requests(), !skipsFollowUps);
        List<AnsweredComment> comments = new ArrayList<>();
        List<Suggestion> followUps;
        try (LocalSetup.Loaded local = LocalSetup.of(settings).load()) {
            Failover models = terminal.failover(local, settings);
            Function<ReviewRequest, Revision> reviser = reviser(llm, models);
            for (ReviewRequest request : placed.requests()) {
                comments.add(writable(new AnsweredComment(request, reviser.apply(request)), comments, files));
            }
            followUps = skipsFollowUps
                    ? List.of()
                    : models.run(backend -> ReviewFollowUps.of(
                            comments,
                            files.snapshot(),
                            new Predictor(llm.aheadOf(backend.models()), settings.tuning(backend.budget()))));
        }
        List<FilePatch> patches = files.patches(comments.stream()
                .flatMap(each -> each.parts().stream().map(each::asSuggestion))
                .toList());
        new RefineOutput(comments, placed.skipped(), followUps, patches, files)
                .print(Objects.requireNonNullElse(format, Format.TEXT), terminal, terminal.isColoured(colour));
        if (apply) {
            apply(
                    comments.stream()
                            .filter(each -> each.revision().best().isPresent())
                            .toList(),
                    patches,
                    files,
                    llm);
        }
    }

    /** Without its fix, if that cannot go into the file beside the earlier ones. */
    private static AnsweredComment writable(AnsweredComment next, List<AnsweredComment> earlier, WorkingFiles files) {
        String path = next.request().path();
        List<Replacement> parts = next.parts();
        if (earlier.stream()
                .filter(other -> other.request().path().equals(path))
                .flatMap(other -> other.parts().stream())
                .anyMatch(taken -> parts.stream().anyMatch(part -> part.range().collidesWith(taken.range())))) {
            return next.withheld("The fix of an earlier comment changes the same place.");
        }
        return parts.stream().allMatch(part -> files.read(path).canHold(part.lines()))
                ? next
                : next.withheld("The fix has a character that the file's encoding lacks.");
    }

    private void apply(List<AnsweredComment> fixed, List<FilePatch> patches, WorkingFiles files, Llm llm) {
        PatchWriter.write(files.top(), patches);
        terminal.note(
                fixed.isEmpty()
                        ? "There is no fix, so nothing was applied."
                        : "Addressed " + Printable.count(fixed.size(), "comment") + " in "
                                + Printable.count(patches.size(), "file") + ".");
        for (AnsweredComment each : fixed) {
            Text code = each.request().code();
            llm.learn(Example.of(
                    each.request().comment().excerpt(), code, each.revision().appliedTo(code)));
        }
    }
}
