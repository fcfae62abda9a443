package dev.coedpilot.engine.review;

import java.util.List;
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

    /** @param start the offset after the opening fence */
    public static Fenced at(String text, int start, String fence) {
        String ahead = text.substring(text.lastIndexOf('\n', start - 1) + 1, start - fence.length());
        boolean startsLine = MARGIN.matcher(ahead).matches();
        int depth = startsLine ? ahead.length() : 0;
        String closing = fence + fence.charAt(0) + "*+";
        int lineEnd = text.indexOf('\n', start);
        Matcher anywhere = Pattern.compile(closing).matcher(text);
        Matcher alone = Pattern.compile("^ {0," + (depth + 3) + "}" + closing + "[ \\t]*$", Pattern.MULTILINE)
                .matcher(text);
        if (!anywhere.find(start)) {
            return new Fenced(text.substring(start), depth, text.length(), startsLine, /* isClosed= */ false);
        }
        Matcher close = anywhere.start() > lineEnd && lineEnd >= 0 && alone.find(start) ? alone : anywhere;
        return new Fenced(text.substring(start, close.start()), depth, close.end(), startsLine, /* isClosed= */ true);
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
