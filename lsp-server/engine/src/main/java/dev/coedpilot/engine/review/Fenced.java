package dev.coedpilot.engine.review;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What stands between two Markdown fences.
 *
 * @param content with the rest of the opening line
 * @param depth the indentation of the opening fence, which its lines lose
 * @param end the offset after the closing fence
 * @param startsLine whether no more than a list item's mark is ahead of the opening fence
 */
public record Fenced(String content, int depth, int end, boolean startsLine, boolean isClosed) {
    private static final Pattern MARGIN = Pattern.compile("\\s*+(?:(?:[-*+]|\\d{1,9}[.)]) ++)?");

    // Without these limits, each fence of a text would have all of it read again.
    private static final int LONGEST_MARGIN = 200;
    private static final int MOST_INNER_FENCES = 100;

    /** @param start the offset after the opening fence */
    public static Fenced at(String text, int start, String fence) {
        int opening = start - fence.length();
        String before = text.substring(Math.max(opening - LONGEST_MARGIN, 0), opening);
        String ahead = before.substring(before.lastIndexOf('\n') + 1);
        boolean startsLine =
                ahead.length() < LONGEST_MARGIN && MARGIN.matcher(ahead).matches();
        int depth = startsLine ? ahead.length() : 0;
        char mark = fence.charAt(0);
        String closing = "(?<!" + mark + ")" + mark + "{" + fence.length() + ",}+";
        Matcher anywhere = Pattern.compile(closing).matcher(text);
        if (!anywhere.find(start)) {
            return new Fenced(text.substring(start), depth, text.length(), startsLine, /* isClosed= */ false);
        }
        Matcher close = anywhere;
        if (text.substring(start, anywhere.start()).contains("\n")) {
            Matcher alone = Pattern.compile("^ {0," + (depth + 3) + "}+" + closing + "[ \\t]*+$", Pattern.MULTILINE)
                    .matcher(text)
                    .useAnchoringBounds(false)
                    .region(start, endOfSearch(text, anywhere.start(), mark));
            close = alone.find() ? alone : anywhere;
        }
        return new Fenced(text.substring(start, close.start()), depth, close.end(), startsLine, /* isClosed= */ true);
    }

    private static int endOfSearch(String text, int from, char mark) {
        return Pattern.compile(mark + "{3,}+")
                .matcher(text)
                .region(from, text.length())
                .results()
                .skip(MOST_INNER_FENCES)
                .findFirst()
                .map(MatchResult::start)
                .orElse(text.length());
    }

    public boolean isOnOneLine() {
        return content.indexOf('\n') < 0;
    }

    public List<String> linesFrom(int offset) {
        return content.substring(offset)
                .replaceFirst("(?<![^\n]) +\\z", "")
                .lines()
                .map(line -> line.replaceFirst("^ {0," + depth + "}", ""))
                .toList();
    }
}
