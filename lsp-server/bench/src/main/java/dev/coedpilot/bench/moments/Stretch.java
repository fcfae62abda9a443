package dev.coedpilot.bench.moments;

import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some lines of a file, with room for every window that touches its focus. Numbers count its own lines, among which is
 * the model's empty one if it starts the file.
 *
 * @param isShortlisted whether the shortlist chose the focus; otherwise that is a pending hunk's labelled lines
 * @param edited the lines that the user has just written
 * @param hunks the pending ones, which may reach beyond it
 * @param relevance of each prior edit for the focus, from 0 to 1
 */
record Stretch(
        String path,
        boolean isShortlisted,
        List<String> lines,
        List<Integer> edited,
        int focusStart,
        int focusEnd,
        List<Pending> hunks,
        List<Float> relevance) {
    static final int MAX_LINE_CHARACTERS = 240;

    /** The longest window of training, and the context of an edit at its edge. */
    private static final int MARGIN = 32 + Change.LINES_ABOVE;

    record Pending(int start, int end, List<String> lines) {}

    /** @param focus a gap stands for the line above it */
    static Stretch around(Place focus, boolean isShortlisted, PartialCommit partial, List<Float> relevance) {
        LineRange own = focus.range();
        int first = own.start() - (own.isEmpty() ? 1 : 0);
        LineRange range = partial.snapshot().text(focus.path()).clamp(first - MARGIN, own.end() + MARGIN);
        List<Window.Line> lines = partial.input("").window(focus.path(), range).lines();
        int offset = range.end() - lines.size();
        return new Stretch(
                focus.path(),
                isShortlisted,
                lines.stream().map(line -> cut(line.text())).toList(),
                IntStream.range(0, lines.size())
                        .filter(line -> lines.get(line).edited())
                        .boxed()
                        .toList(),
                first - offset,
                own.end() - offset,
                partial.pending().stream()
                        .filter(hunk -> hunk.place().path().equals(focus.path())
                                && hunk.place().range().distanceTo(range) == 0)
                        .map(hunk -> new Pending(
                                hunk.place().range().start() - offset,
                                hunk.place().range().end() - offset,
                                hunk.lines()))
                        .toList(),
                relevance);
    }

    private static String cut(String line) {
        return line.codePointCount(0, line.length()) <= MAX_LINE_CHARACTERS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_LINE_CHARACTERS));
    }
}
