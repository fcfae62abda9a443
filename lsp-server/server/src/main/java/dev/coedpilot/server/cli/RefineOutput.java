package dev.coedpilot.server.cli;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.DiffReport;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.report.Results;
import dev.coedpilot.server.report.ReviewReport;
import dev.coedpilot.server.report.SarifReport;
import dev.coedpilot.server.report.TextReport;
import dev.coedpilot.server.review.AnsweredComment;
import java.util.List;

/** Prints what {@code refine} found. What a format has no room for goes to stderr. */
record RefineOutput(
        List<AnsweredComment> comments,
        List<String> skipped,
        List<ListedPlace> followUps,
        ChangeSet changes,
        WorkingFiles files) {
    void print(Format format, Terminal terminal, boolean isColoured) {
        terminal.printResults(out -> {
            switch (format) {
                case TEXT -> text(new TextReport(out, isColoured));
                case JSON ->
                    out.println(ReviewReport.of(comments, skipped, followUps).toPrettyString());
                case DIFF -> DiffReport.write(files.updates(changes), out);
                case SARIF ->
                    out.println(SarifReport.of(
                                    ListedPlace.guessed(fixes(), files.snapshot()),
                                    Results.NONE.withGuesses(followUps),
                                    files,
                                    Cli.VERSION)
                            .toPrettyString());
            }
        });
        if (format == Format.DIFF || format == Format.SARIF) {
            text(new TextReport(terminal.err(), /* coloured= */ false));
        }
    }

    private List<Suggestion> fixes() {
        return comments.stream().flatMap(each -> each.asSuggestion().stream()).toList();
    }

    private void text(TextReport report) {
        comments.forEach(report::revision);
        skipped.forEach(line -> report.heading("Skipped " + line));
        if (!followUps.isEmpty()) {
            report.heading("These places may need a change too:");
        }
        followUps.forEach(report::suggestion);
        report.heading(Printable.count(comments.size() + skipped.size(), "comment") + ", " + fixes().size()
                + " with a fix, " + Printable.count(followUps.size(), "follow-up edit") + ".");
    }
}
