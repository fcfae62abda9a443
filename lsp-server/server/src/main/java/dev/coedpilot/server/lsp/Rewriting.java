package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.server.report.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextEdit;

/**
 * Replacements in one document. Of those that clash, the first stays.
 *
 * @param comment the review comment that they answer; empty if none
 */
record Rewriting(Document document, List<Replacement> replacements, String comment) {
    private static final int MAX_TITLE_CHARACTERS = 100;

    Rewriting {
        List<Replacement> kept = new ArrayList<>();
        for (Replacement next : replacements) {
            if (kept.stream().noneMatch(next::clashesWith)) {
                kept.add(next);
            }
        }
        replacements = List.copyOf(kept);
    }

    Rewriting(Document document, List<Replacement> replacements) {
        this(document, replacements, "");
    }

    Rewriting plus(Rewriting other) {
        return new Rewriting(
                document,
                Stream.concat(replacements.stream(), other.replacements.stream())
                        .toList(),
                comment);
    }

    Rewriting withoutImports() {
        return new Rewriting(document, replacements.subList(0, 1), comment);
    }

    RawText result() {
        return document.raw().replace(replacements);
    }

    FileChange change() {
        return new FileChange(document.path(), document.text(), result().text());
    }

    List<TextEdit> edits() {
        return TextEdits.between(document, result());
    }

    /** Whether the editor would read and write it as meant. */
    boolean isSafe() {
        return !document.isGuessed() || edits().stream().allMatch(edit -> document.canTake(edit.getNewText()));
    }

    /** Names the lines that are new, or if there are none, those that go. */
    String title() {
        Text before = new Text(document.text().lines(replacements.get(0).range()));
        Text after = new Text(replacements.get(0).lines());
        List<Hunk> hunks = Diff.between(before, after).hunks();
        String added = joined(after, hunks.stream().map(Hunk::after));
        String removed = joined(before, hunks.stream().map(Hunk::before));
        String title =
                added.isEmpty() ? "Delete: " + removed : (removed.isEmpty() ? "Insert: " : "Change to: ") + added;
        String cut = title.codePointCount(0, title.length()) <= MAX_TITLE_CHARACTERS
                ? title
                : title.substring(0, title.offsetByCodePoints(0, MAX_TITLE_CHARACTERS - 1)) + "…";
        return cut + (replacements.size() > 1 ? " (with its import)" : "");
    }

    private static String joined(Text text, Stream<LineRange> ranges) {
        return ranges.flatMap(range -> text.lines(range).stream())
                .filter(line -> !line.isBlank())
                .map(line -> Printable.line(line.strip()))
                .collect(Collectors.joining(" "));
    }

    /** The replacements from the top down, with a line of dots between two. */
    String diff() {
        return replacements.stream()
                .sorted(Comparator.comparingInt(
                        replacement -> replacement.range().start()))
                .map(replacement ->
                        diff(new Text(document.text().lines(replacement.range())), new Text(replacement.lines())))
                .collect(Collectors.joining(" ...\n"));
    }

    private static String diff(Text before, Text after) {
        StringBuilder diff = new StringBuilder();
        BiConsumer<String, List<String>> add = (sign, lines) -> lines.forEach(
                line -> diff.append(sign).append(Printable.line(line)).append('\n'));
        int shown = 0;
        for (Hunk hunk : Diff.between(before, after).hunks()) {
            add.accept(" ", before.lines(new LineRange(shown, hunk.before().start())));
            add.accept("-", before.lines(hunk.before()));
            add.accept("+", after.lines(hunk.after()));
            shown = hunk.before().end();
        }
        add.accept(" ", before.lines(new LineRange(shown, before.size())));
        return diff.toString();
    }
}
