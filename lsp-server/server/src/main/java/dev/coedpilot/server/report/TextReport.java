package dev.coedpilot.server.report;

import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.review.AnsweredComment;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** Suggestions for people: each as a small diff under its reason. */
public final class TextReport {
    private static final int CONTEXT_LINES = 2;

    /** Further options are shown if they stand a real chance. */
    private static final double MIN_ALTERNATIVE = 0.15;

    private final PrintStream out;
    private final boolean coloured;

    private enum Style {
        BOLD(1),
        DIM(2),
        RED(31),
        GREEN(32),
        CYAN(36);

        private final int code;

        Style(int code) {
            this.code = code;
        }
    }

    public TextReport(PrintStream out, boolean coloured) {
        this.out = out;
        this.coloured = coloured;
    }

    public void suggestion(Suggestion suggestion, Snapshot snapshot) {
        Location location = suggestion.location();
        LineRange range = suggestion.place().range();
        LineNumbers lines = LineNumbers.of(range);
        String action =
                !range.isEmpty() ? "replace" : lines.start() == 0 ? "insert at the top" : "insert after this line";
        print(
                Style.BOLD,
                suggestion.place().path() + lines.suffix() + "  " + action + "  " + percent(location.confidence())
                        + (location.flagged() ? "  flagged" : ""));
        print(Style.CYAN, location.reason());
        FilePatch patch = suggestion.fix(suggestion.best(), snapshot).files().get(0);
        patch.withImports().stream().skip(1).forEach(needed -> {
            numbered(Style.RED, '-', patch.base(), needed.range());
            needed.lines().forEach(this::added);
            print(Style.DIM, "  ...");
        });
        diff(patch.base(), range, patch.withImports().get(0).lines());
        suggestion.options().stream()
                .skip(1)
                .filter(option -> option.confidence() >= MIN_ALTERNATIVE)
                .forEach(option -> {
                    print(
                            Style.DIM,
                            "  or (" + percent(option.confidence()) + ", against "
                                    + percent(suggestion.best().confidence()) + ")"
                                    + (option.lines().isEmpty() ? " delete it" : ""));
                    option.lines().forEach(this::added);
                });
        out.println();
    }

    public void revision(AnsweredComment answered) {
        ReviewRequest request = answered.request();
        Revision revision = answered.revision();
        print(
                Style.BOLD,
                request.path()
                        + request.lines()
                                .map(LineNumbers::of)
                                .map(LineNumbers::suffix)
                                .orElse("") + "  " + revision.category().label()
                        + revision.best()
                                .map(best -> "  " + percent(best.confidence()))
                                .orElse("  no change"));
        print(Style.DIM, "> " + request.comment().excerpt());
        print(Style.CYAN, revision.intention());
        if (!revision.message().isEmpty()) {
            print(Style.BOLD, revision.message());
        }
        revision.best()
                .map(RevisionOption::replacement)
                .ifPresent(best -> diff(request.code(), best.range(), best.lines()));
        out.println();
    }

    /** A range's replacement, among the lines around it. */
    public void diff(Text text, LineRange range, List<String> lines) {
        Text after = text.replace(range, lines);
        int line = Math.max(range.start() - CONTEXT_LINES, 0);
        for (Hunk hunk : Diff.between(text, after).hunks()) {
            numbered(Style.DIM, ' ', text, text.clamp(line, hunk.before().start()));
            numbered(Style.RED, '-', text, hunk.before());
            after.lines(hunk.after()).forEach(this::added);
            line = hunk.before().end();
        }
        numbered(Style.DIM, ' ', text, text.clamp(line, range.end() + CONTEXT_LINES));
    }

    public void summary(List<Suggestion> suggestions) {
        long flagged = suggestions.stream()
                .filter(suggestion -> suggestion.location().flagged())
                .count();
        heading(
                suggestions.isEmpty()
                        ? "No follow-up edits found."
                        : Printable.count(suggestions.size(), "suggestion") + ", " + flagged + " flagged.");
    }

    public void heading(String text) {
        print(Style.BOLD, text);
    }

    private void numbered(Style style, char sign, Text text, LineRange range) {
        for (int line = range.start(); line < range.end(); line++) {
            print(style, String.format(Locale.ROOT, "%5d %c %s", line + 1, sign, text.line(line)));
        }
    }

    private void added(String line) {
        print(Style.GREEN, "      + " + line);
    }

    private void print(Style style, String text) {
        out.println(coloured ? "\033[" + style.code + "m" + Printable.line(text) + "\033[0m" : Printable.line(text));
    }

    /** Rounded down, so that a place below the threshold never seems to have reached it. */
    private static String percent(double probability) {
        return (int) (probability * 100 + 1e-9) + "%";
    }
}
