package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lines that were replaced, with the lines around them.
 *
 * @param after empty for a deletion, and in a {@link Question}
 */
public record Change(String path, List<String> above, List<String> before, List<String> below, List<String> after) {
    public static final int LINES_ABOVE = 3;
    public static final int LINES_BELOW = 2;

    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S", Pattern.UNICODE_CHARACTER_CLASS);

    public Change {
        above = List.copyOf(above);
        before = List.copyOf(before);
        below = List.copyOf(below);
        after = List.copyOf(after);
    }

    public static Change of(String path, Text text, LineRange range, List<String> after) {
        List<String> above = new ArrayList<>(text.lines(text.clamp(range.start() - LINES_ABOVE, range.start())));
        if (above.size() < LINES_ABOVE) {
            above.add(0, Window.TOP.text());
        }
        return new Change(
                path, above, text.lines(range), text.lines(text.clamp(range.end(), range.end() + LINES_BELOW)), after);
    }

    /** As after a formatter: the same words and signs in the same order. */
    public boolean isOnlyWhiteSpace() {
        return tokens(before).equals(tokens(after));
    }

    private static List<String> tokens(List<String> lines) {
        return TOKEN.matcher(String.join("\n", lines))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** A model's tokens are bytes, so they can spell half a character, a line end or some other control character. */
    public boolean canTake(List<String> lines) {
        String old = String.join("", before);
        return String.join("", lines)
                .chars()
                .filter(character -> character == '\uFFFD' || (character != '\t' && Character.isISOControl(character)))
                .allMatch(character -> old.indexOf(character) >= 0);
    }

    public boolean createsFile() {
        return above.size() == 1 && before.isEmpty() && below.isEmpty();
    }

    /** Its context with both of its sides. */
    public List<String> allLines() {
        return Stream.of(above, before, after, below).flatMap(List::stream).toList();
    }

    /** The lines that say what the place is about: its own, or for an insertion its neighbours. */
    public List<String> subject() {
        return before.isEmpty()
                ? Stream.concat(
                                above.stream().skip(Math.max(above.size() - 2, 0)),
                                below.stream().limit(1))
                        .toList()
                : before;
    }
}
