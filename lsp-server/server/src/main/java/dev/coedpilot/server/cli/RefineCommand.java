package dev.coedpilot.server.cli;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.backend.Engine;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.review.AnsweredComment;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.review.ReviewFollowUps;
import dev.coedpilot.server.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
        Llm llm = terminal.llm(settings);
        try (Engine engine = terminal.engine(settings, llm)) {
            Batch batch = new Batch(request -> revise(request, llm, engine));
            input.readBatch(terminal, line -> terminal.printResults(out -> out.println(batch.answer(line))));
        }
    }

    private static Revision revise(ReviewRequest request, Llm llm, Engine engine) {
        return llm.revise(request, () -> engine.revise(request, Cancellation.NEVER), Cancellation.NEVER);
    }

    private void resolve(CommentOptions.Placed placed, Settings own) {
        Settings settings = own.within(List.of(placed.folder().project()));
        Llm llm = terminal.llm(settings);
        WorkingFiles files = placed.folder().files(placed.requests(), !skipsFollowUps);
        Format chosen = Objects.requireNonNullElse(format, Format.TEXT);
        Function<ChangeSet, Optional<String>> objections =
                chosen.hasFixesAsText() && !apply ? files::objectionAsText : files::objection;
        List<AnsweredComment> comments = new ArrayList<>();
        List<Suggestion> followUps;
        ChangeSet.Builder fixes = new ChangeSet.Builder();
        try (Engine engine = terminal.engine(settings, llm)) {
            for (ReviewRequest request : placed.requests()) {
                comments.add(addedTo(fixes, new AnsweredComment(request, revise(request, llm, engine)), objections));
            }
            followUps = skipsFollowUps
                    ? List.of()
                    : engine.predict(predictor -> ReviewFollowUps.of(comments, files.snapshot(), predictor));
        }
        ChangeSet changes = fixes.build();
        List<ListedPlace> safeFollowUps = ListedPlace.guessed(followUps, files.snapshot()).stream()
                .flatMap(guess -> guess.without(objections, terminal::note).stream())
                .toList();
        new RefineOutput(comments, placed.skipped(), safeFollowUps, changes, files)
                .print(chosen, terminal, terminal.isColoured(colour));
        if (apply) {
            apply(
                    comments.stream()
                            .filter(each -> each.revision().best().isPresent())
                            .toList(),
                    changes,
                    files,
                    llm);
        }
    }

    /** Without its fix, if that cannot go into the file beside the earlier ones. */
    private static AnsweredComment addedTo(
            ChangeSet.Builder fixes, AnsweredComment next, Function<ChangeSet, Optional<String>> objections) {
        ChangeSet fix = next.fix();
        // The other options are listed too.
        Optional<String> objection = next.revision().options().stream()
                .flatMap(option -> objections.apply(option.fix(next.request())).stream())
                .findFirst();
        if (objection.isPresent()) {
            return next.withheld("The fix is withheld, as " + objection.get() + ".");
        }
        return fixes.add(fix) ? next : next.withheld("The fix of an earlier comment changes the same place.");
    }

    private void apply(List<AnsweredComment> fixed, ChangeSet changes, WorkingFiles files, Llm llm) {
        PatchWriter.write(files.top(), files.updates(changes));
        terminal.note(
                fixed.isEmpty()
                        ? "There is no fix, so nothing was applied."
                        : "Addressed " + Printable.count(fixed.size(), "comment") + " in "
                                + Printable.count(changes.files().size(), "file") + ".");
        for (AnsweredComment each : fixed) {
            Text code = each.request().code();
            llm.learn(Example.of(
                    each.request().path(),
                    each.request().comment().excerpt(),
                    code,
                    each.revision().appliedTo(code)));
        }
    }
}
