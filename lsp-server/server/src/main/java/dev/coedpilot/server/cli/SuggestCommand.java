package dev.coedpilot.server.cli;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.history.UncommittedChanges;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.WorkingTree;
import dev.coedpilot.server.backend.Engine;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.DiffReport;
import dev.coedpilot.server.report.JsonReport;
import dev.coedpilot.server.report.LineNumbers;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.report.SarifReport;
import dev.coedpilot.server.report.TextReport;
import dev.coedpilot.server.settings.ProjectSettings;
import dev.coedpilot.server.settings.Settings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suggest",
        description = "Suggests the edits that follow from a git working tree's uncommitted changes.",
        sortOptions = false)
final class SuggestCommand implements Callable<Integer> {
    private static final int DEFAULT_LIMIT = 10;

    private final Terminal terminal;

    /** A diff and {@code --apply} leave out the same suggestions, which are named once. */
    private final Set<Place> leftOut = new HashSet<>();

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "Any folder of the working tree. Default: the current one.")
    Path folder = Path.of(".");

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            description = "What the change is about.")
    String description = "";

    @Option(names = "--base", paramLabel = "REV", description = "The commit to compare with. Default: HEAD.")
    String base = "HEAD";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), diff, json or sarif.")
    Format format = Format.TEXT;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description =
                    "At most this many. Default: " + DEFAULT_LIMIT + ", or all that are flagged if those are more.")
    @Nullable
    Integer limit;

    @Option(names = "--flagged", description = "Leave out the suggestions that are not flagged.")
    boolean onlyFlagged;

    @Option(names = "--check", description = "Exit with 1 if a suggestion is flagged.")
    boolean check;

    @Option(names = "--apply", description = "Write the best option of each flagged suggestion to its file.")
    boolean apply;

    @Option(names = "--color", paramLabel = "WHEN", description = "auto (the default), always or never.")
    Terminal.When colour = Terminal.When.AUTO;

    @Mixin
    SettingsOptions options;

    SuggestCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings own = options.settings();
        if (limit != null && limit < 1) {
            throw new BadInputException("--limit must be 1 or more, not " + limit);
        }
        try (WorkingTree git = WorkingTree.open(folder)) {
            ProjectSettings project = ProjectSettings.in(git.top());
            Settings settings = own.within(List.of(project));
            PredictionInput input = UncommittedChanges.since(base, git, settings.exclusions(project))
                    .asInput(description);
            WorkingFiles files = new WorkingFiles(git.top(), input.snapshot());
            if (input.edits().isEmpty() && input.description().isEmpty()) {
                reportNothingToDo(files);
                return Cli.SUCCESS;
            }
            List<Suggestion> suggestions = predict(input, files, settings);
            terminal.printResults(out -> report(suggestions, files, out));
            List<Suggestion> flagged = suggestions.stream()
                    .filter(suggestion -> suggestion.location().flagged())
                    .toList();
            if (format == Format.DIFF && flagged.size() < suggestions.size()) {
                terminal.err()
                        .println("The patch includes suggestions that are not flagged; --flagged leaves them out.");
            }
            if (apply) {
                apply(flagged, files);
            }
            return check && !flagged.isEmpty() ? Cli.FOUND : Cli.SUCCESS;
        }
    }

    private List<Suggestion> predict(PredictionInput input, WorkingFiles files, Settings settings) {
        try (Engine engine = terminal.engine(settings, terminal.llm(settings))) {
            return engine.predict(predictor -> {
                List<Suggestion> found = new ArrayList<>();
                predictor
                        .suggestions(input, location -> isWanted(location, found.size()), Cancellation.NEVER)
                        .flatMap(suggestion -> files.storable(suggestion).stream())
                        .forEachOrdered(found::add);
                return found;
            });
        }
    }

    private boolean isWanted(Location location, int foundSoFar) {
        boolean hasRoom = limit == null ? foundSoFar < DEFAULT_LIMIT || location.flagged() : foundSoFar < limit;
        return hasRoom && (location.flagged() || !onlyFlagged);
    }

    private void reportNothingToDo(WorkingFiles files) {
        String message = Printable.line("There is nothing to follow up: no changes since " + base
                + ", leaving aside white space and ignored, generated or secret files.");
        if (format == Format.TEXT) {
            terminal.printResults(out -> out.println(message));
        } else {
            terminal.err().println(message);
            terminal.printResults(out -> report(List.of(), files, out));
        }
    }

    private void report(List<Suggestion> suggestions, WorkingFiles files, PrintStream out) {
        switch (format) {
            case TEXT -> {
                TextReport report = new TextReport(out, terminal.isColoured(colour));
                suggestions.forEach(suggestion -> report.suggestion(suggestion, files.snapshot()));
                report.summary(suggestions);
            }
            case DIFF -> DiffReport.write(merge(suggestions, files).changes(), files, out);
            case JSON ->
                out.println(JsonReport.of(suggestions, files.snapshot()).toPrettyString());
            case SARIF ->
                out.println(SarifReport.of(List.of(), suggestions, files, Cli.VERSION)
                        .toPrettyString());
        }
    }

    private record Merged(ChangeSet changes, int suggestions) {}

    /** The best option of each. It tells which are left out. */
    private Merged merge(List<Suggestion> suggestions, WorkingFiles files) {
        ChangeSet.Builder all = new ChangeSet.Builder();
        int taken = 0;
        for (Suggestion suggestion : suggestions) {
            if (all.add(suggestion.fix(suggestion.best(), files.snapshot()))) {
                taken++;
            } else if (leftOut.add(suggestion.place())) {
                terminal.note("The suggestion at " + suggestion.place().path()
                        + LineNumbers.of(suggestion.place().range()).suffix()
                        + " is left out, as it collides with a better one.");
            }
        }
        return new Merged(all.build(), taken);
    }

    private void apply(List<Suggestion> flagged, WorkingFiles files) {
        Merged merged = merge(flagged, files);
        PatchWriter.write(merged.changes(), files);
        terminal.note(
                flagged.isEmpty()
                        ? "Nothing is flagged, so nothing was applied."
                        : "Applied " + Printable.count(merged.suggestions(), "suggestion") + " to "
                                + Printable.count(merged.changes().files().size(), "file") + ".");
    }
}
