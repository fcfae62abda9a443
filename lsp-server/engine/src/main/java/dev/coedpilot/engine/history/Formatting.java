package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a formatter's work from an edit. */
final class Formatting {
    /** Formatters add and drop the rest: quotes, brackets around something, semicolons and continued lines. */
    private static final Pattern SUBSTANCE =
            Pattern.compile("\\w+|\\(\\)|[^\\s'\"`\\\\(){};]", Pattern.UNICODE_CHARACTER_CLASS);

    private static final Pattern TRAILING_COMMA = Pattern.compile(",(?=\\s*\\n\\s*[)\\]}]|\\s*\\z)");

    /** The mark that goes on with the comment of the line before, which comes and goes as the comment is wrapped. */
    private static final Pattern FURTHER_COMMENT_MARK = Pattern.compile("^\\s*(//|#|\\*(?!/))");

    private Formatting() {}

    /** One place is never enough, since typing a bracket or a comma looks just like this. */
    static boolean isRun(Text before, Diff change, Text after) {
        return change.hunks().stream().flatMap(Hunk::lineByLine).count() > 1
                && isAllThatDiffers(before.lines(), after.lines());
    }

    /** Whether they have the same words and operators in the same order, but for that of the imports. */
    static boolean isAllThatDiffers(List<String> one, List<String> other) {
        return openBrackets(one) == openBrackets(other) && substance(one).equals(substance(other));
    }

    private static List<String> substance(List<String> lines) {
        return Stream.concat(
                        tokens(lines.stream().filter(Layout::isImport))
                                .filter(token -> !token.equals(","))
                                .sorted(),
                        tokens(lines.stream().filter(line -> !Layout.isImport(line))))
                .toList();
    }

    private static Stream<String> tokens(Stream<String> lines) {
        StringBuilder joined = new StringBuilder();
        boolean isInComment = false;
        for (String line : lines.toList()) {
            Matcher mark = FURTHER_COMMENT_MARK.matcher(line);
            boolean isComment = mark.lookingAt();
            joined.append(isComment && isInComment ? line.substring(mark.end()) : line)
                    .append('\n');
            isInComment = isComment;
        }
        String text = TRAILING_COMMA.matcher(joined).replaceAll("");
        return SUBSTANCE.matcher(text).results().map(MatchResult::group);
    }

    private static int openBrackets(List<String> lines) {
        return lines.stream()
                .flatMapToInt(String::chars)
                .map(sign -> sign == '(' || sign == '{' ? 1 : sign == ')' || sign == '}' ? -1 : 0)
                .sum();
    }
}
