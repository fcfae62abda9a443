package dev.coedpilot.eclipse.core.model;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A text, with the offsets of its lines. */
public final class Lines {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    private final String text;
    private final int[] starts;

    public Lines(String text) {
        this.text = text;
        starts = IntStream.concat(
                        IntStream.of(0), LINE_END.matcher(text).results().mapToInt(MatchResult::end))
                .filter(start -> start < text.length())
                .toArray();
    }

    public String text() {
        return text;
    }

    /** A final line end starts no further line. */
    public int count() {
        return starts.length;
    }

    /** Past the last line it is the end of the text. */
    public int start(int line) {
        return line < starts.length ? starts[line] : text.length();
    }

    /** Past the end of the line it is that end. */
    public int offset(int line, int column) {
        int length = between(line, line + 1).lines().findFirst().orElse("").length();
        return start(line) + Math.min(column, length);
    }

    /** With their line ends. */
    public String between(int first, int end) {
        return text.substring(start(first), start(end));
    }
}
