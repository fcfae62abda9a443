package dev.coedpilot.engine.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads string literals, in whatever language. */
final class Literals {
    private static final Pattern OPENING = Pattern.compile("\"\"\"|'''|[\"'`]");
    private static final Pattern IMPORT_OR_VALUE = Pattern.compile(
            "^[ \\t]{0,80}+(?:import \\([^)]*+|import [^\n]*+|from \\S++ import|#include.*+|\\} from .*+)|require\\([^)\n]*+"
                    + "|(?<quote>[\"'`])|[=:] {0,80}+(?<number>\\d{4,}+)|(?:#|//)(?!define)(?<comment>[^\n]*+)",
            Pattern.MULTILINE);
    private static final int MIN_LENGTH = 4;

    /** In a comment, where a quote may be an apostrophe. */
    private static final Pattern WORD = Pattern.compile("(?<!\\w)[\"']([^\"']{4,200}+)[\"']|[^\\s\"'=]{6,}+");

    private Literals() {}

    /**
     * @param lines what it holds, without the white space around each line
     * @param end after its closing quote
     */
    record Literal(List<Found> lines, int end) {}

    /** The one that a quote opens. If nothing closes it, it goes as far as it could. */
    static Literal at(String content, int quote) {
        Matcher opening = OPENING.matcher(content).region(quote, content.length());
        String mark = opening.lookingAt() ? opening.group() : "\"";
        boolean spansLines = mark.length() > 1 || mark.equals("`");
        List<Found> lines = new ArrayList<>();
        int start = quote + mark.length();
        int at = start;
        while (at < content.length() && !content.startsWith(mark, at) && (spansLines || content.charAt(at) != '\n')) {
            if (content.charAt(at) == '\n') {
                lines.add(stripped(content, start, at));
                start = at + 1;
            }
            at += content.charAt(at) == '\\' && at + 1 < content.length() && content.charAt(at + 1) != '\n' ? 2 : 1;
        }
        lines.add(stripped(content, start, at));
        return new Literal(lines, content.startsWith(mark, at) ? at + mark.length() : at);
    }

    static Found stripped(String content, int start, int end) {
        String text = content.substring(start, end);
        int first = end - text.stripLeading().length();
        return new Found(first, first + text.strip().length());
    }

    /** All strings but the names of imports, long numbers, and what in a comment may be an old value. */
    static void findAll(String content, Consumer<Found> found) {
        Matcher next = IMPORT_OR_VALUE.matcher(content);
        for (int read = 0; next.find(read); ) {
            read = next.end();
            if (next.start("number") >= 0) {
                found.accept(new Found(next.start("number"), read));
            } else if (next.start("comment") >= 0) {
                WORD.matcher(content)
                        .region(next.start("comment"), read)
                        .results()
                        .filter(word -> word.group(1) != null || Looks.hasLettersAndDigits(word.group()))
                        .map(word -> word.group(1) == null
                                ? new Found(word.start(), word.end())
                                : new Found(word.start(1), word.end(1)))
                        .forEach(found);
            } else if (next.start("quote") >= 0) {
                Literal literal = at(content, next.start());
                literal.lines().stream()
                        .filter(line -> line.end() - line.start() >= MIN_LENGTH && !Looks.isStandIn(line.in(content)))
                        .forEach(found);
                read = literal.end();
            }
        }
    }
}
