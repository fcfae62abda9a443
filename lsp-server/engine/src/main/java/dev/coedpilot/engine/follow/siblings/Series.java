package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Items that follow each other in a text: a list, a block, a chain, or lines of prose.
 *
 * @param content the whole file's
 */
record Series(String content, List<Item> items) {
    private static final Pattern COMMENT = Pattern.compile("[ \\t]*+(?://.*+|#.*+|(?s:/\\*.*?\\*/))");
    private static final Pattern COMMENT_LINES = Pattern.compile("(?m)^[ \\t]*+(?://.*+|#.*+|(?s:/\\*.*?\\*/))\\n");
    private static final Pattern SEPARATOR =
            Pattern.compile("\\s*+(?:[,;.+|&]|&&|\\|\\||and|or|elif|else\\s++if)?\\s*+");

    /** @param type equal for items of one sort */
    record Item(Span span, String type) {
        /** The type of those that no parser has read. */
        static final String LINES = "";
    }

    /** New text for some lines, which is all that a place and its option need. */
    record Insertion(LineRange range, List<String> lines) {}

    Span span(int first, int last) {
        return items.get(first).span().union(items.get(last).span());
    }

    String text(Span span) {
        return content.substring(span.start(), span.end());
    }

    /** What stands between an item and the next, without comments; empty if that is more than a separator. */
    Optional<String> separatorAfter(int index) {
        if (index < 0 || index + 1 >= items.size()) {
            return Optional.empty();
        }
        String between = content.substring(
                items.get(index).span().end(), items.get(index + 1).span().start());
        int lineEnd = between.indexOf('\n') + 1;
        String bare = COMMENT.matcher(between.substring(0, lineEnd)).replaceAll("")
                + COMMENT_LINES.matcher(between.substring(lineEnd)).replaceAll("");
        return Optional.of(bare).filter(text -> SEPARATOR.matcher(text).matches());
    }

    Insertion after(int index, String separator, String text) {
        int end = items.get(index).span().end();
        String rest = content.substring(end, content.indexOf('\n', end));
        int lineBreak = separator.indexOf('\n');
        Matcher comment = COMMENT.matcher(rest);
        if (lineBreak < 0
                || !comment.find()
                || !SEPARATOR.matcher(rest.substring(0, comment.start())).matches()) {
            return replacing(Span.at(end), separator + text);
        }
        // A comment at the line's end stays with its own item.
        return replacing(
                new Span(end, end + rest.length()),
                separator.substring(0, lineBreak)
                        + rest.substring(comment.start())
                        + separator.substring(lineBreak)
                        + text
                        + rest.substring(0, comment.start()));
    }

    Insertion before(int index, String separator, String text) {
        if (separatorAfter(index - 1).filter(separator::equals).isPresent()) {
            return after(index - 1, separator, text);
        }
        int start = items.get(index).span().start();
        int above = start;
        // The comments above an item stay with it.
        while (separator.contains("\n")
                && content.substring(lineStart(above), above).isBlank()
                && lineStart(above) > 0) {
            String line = content.substring(lineStart(lineStart(above) - 1), lineStart(above));
            if (Stream.of("//", "# ", "/*", "*").noneMatch(line.strip()::startsWith)
                    || items.get(index).type().equals(Item.LINES)) {
                break;
            }
            above = lineStart(above) - line.length() + Layout.depth(line);
        }
        return replacing(Span.at(above), text + separator);
    }

    private int lineStart(int offset) {
        return content.lastIndexOf('\n', offset - 1) + 1;
    }

    /** The lines that change, which is a gap if the old ones all stay. */
    private Insertion replacing(Span span, String text) {
        int start = lineStart(span.start());
        int end = content.indexOf('\n', span.end());
        int line = (int) content.chars()
                .limit(start)
                .filter(character -> character == '\n')
                .count();
        String old = content.substring(start, end);
        List<String> lines = List.of(
                (content.substring(start, span.start()) + text + content.substring(span.end(), end)).split("\n", -1));
        if (lines.get(0).equals(old)) {
            return new Insertion(LineRange.gapBefore(line + 1), lines.subList(1, lines.size()));
        }
        return lines.get(lines.size() - 1).equals(old)
                ? new Insertion(LineRange.gapBefore(line), lines.subList(0, lines.size() - 1))
                : new Insertion(new LineRange(line, line + 1), lines);
    }
}
