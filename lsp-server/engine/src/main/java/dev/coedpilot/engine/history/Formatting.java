package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a formatter's work from an edit. */
final class Formatting {
    /** Formatters add and drop the rest: quotes, brackets around something, semicolons and continued lines. */
    private static final Pattern SUBSTANCE =
            Pattern.compile("\\w+|\\(\\)|[^\\s'\"`\\\\(){};]", Pattern.UNICODE_CHARACTER_CLASS);

    private static final Pattern TRAILING_COMMA = Pattern.compile(",(?=\\s*\\n\\s*[)\\]}]|\\s*\\z)");

    private static final Pattern COMMENT_MARK = Pattern.compile("^\\s*(//|#|\\*(?!/))");

    private Formatting() {}

    /** One line is never enough, since typing a bracket or a comma looks just like this. */
    static boolean isRun(Text before, Diff change, Text after) {
        return change.hunks().stream()
                                .mapToInt(hunk -> Math.max(hunk.before().size(), 1))
                                .sum()
                        > 1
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

    /** The marks of a comment come and go as it is wrapped, so its tokens carry one each instead. */
    private static Stream<String> tokens(Stream<String> lines) {
        return TRAILING_COMMA
                .matcher(lines.collect(Collectors.joining("\n")))
                .replaceAll("")
                .lines()
                .flatMap(line -> {
                    Matcher mark = COMMENT_MARK.matcher(line);
                    String prefix = mark.lookingAt() ? "# " : "";
                    return SUBSTANCE.matcher(mark.replaceFirst("")).results().map(token -> prefix + token.group());
                });
    }

    private static int openBrackets(List<String> lines) {
        return lines.stream()
                .flatMapToInt(String::chars)
                .map(sign -> sign == '(' || sign == '{' ? 1 : sign == ')' || sign == '}' ? -1 : 0)
                .sum();
    }
}
