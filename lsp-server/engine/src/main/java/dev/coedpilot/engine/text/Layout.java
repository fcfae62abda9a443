package dev.coedpilot.engine.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the shape of lines tells about code in any language. */
public final class Layout {
    private static final Pattern DECLARATION =
            Pattern.compile("\\s*+(?!(?:if|elif|else|for|while|switch|case|catch|try|return|with|except|new)\\b)(?:"
                    + "(?:\\w+ ){0,4}(?:def|func|function|fn|fun|class|interface|struct|enum|type)\\b"
                    + "|(?:[\\w<>\\[\\],.?]++ ){1,8}[\\w$]++\\("
                    + "|[\\w$]++\\([^()]*+\\)[^()]*\\{$"
                    + "|.{1,80}?[=:] ?(?:async )?(?:function\\b|\\([^()]*+\\)[^()]*=>))");

    private static final Pattern OWN_NAME = Pattern.compile(
            "\\b(?:class|interface|struct|enum|type) ([\\w$]++)|(?<![\\w$@])(?!func\\b)([\\w$]++)(?:<[^()]*>)?(?:\\(| ?[=:] ?(?:async )?(?:function\\b|\\())");

    private static final Pattern IMPORT =
            Pattern.compile("(?:import|using|use|#include)\\b|from \\S++ import\\b|\\t(?:[\\w.]++ )?\"[\\w./-]++\"$");

    private static final List<String> IMPORT_SOURCES = List.of("require('", "require(\"", "} from '", "} from \"");

    private Layout() {}

    /** Whether a line is an import or the edge of one, even one whose names cannot be read. */
    public static boolean isImport(String line) {
        return startsImport(line) || IMPORT_SOURCES.stream().anyMatch(line::contains);
    }

    /** Whether it starts as an import does. */
    public static boolean startsImport(String line) {
        return IMPORT.matcher(line).lookingAt();
    }

    /** The white space that starts a line. */
    public static String indentation(String line) {
        return line.substring(0, depth(line));
    }

    public static int depth(String line) {
        int depth = 0;
        while (depth < line.length() && Character.isWhitespace(line.charAt(depth))) {
            depth++;
        }
        return depth;
    }

    /** The lines above {@code line} that open the blocks around code of this depth, innermost first. */
    public static Stream<Integer> openers(Text text, int line, int depth) {
        return Stream.iterate(
                opener(text, line, depth), above -> above >= 0, above -> opener(text, above, depth(text.line(above))));
    }

    /** -1 if there is none. */
    private static int opener(Text text, int line, int depth) {
        for (int above = Math.min(line, text.size()) - 1; above >= 0 && depth > 0; above--) {
            int own = depth(text.line(above));
            // A line like ") {" ends a declaration that began further up.
            if (own < depth
                    && own < text.line(above).length()
                    && text.line(above).charAt(own) != ')') {
                return above;
            }
        }
        return -1;
    }

    /** The line with those that are indented under it, and with the bracket that closes them. */
    public static LineRange block(Text text, int opener) {
        int depth = depth(text.line(opener));
        int end = opener + 1;
        for (int line = end; line < text.size(); line++) {
            String code = text.line(line).strip();
            if (code.isEmpty()) {
                continue;
            }
            boolean closes = depth(text.line(line)) == depth && closesBlock(code);
            if (depth(text.line(line)) <= depth && !closes) {
                break;
            }
            end = line + 1;
            if (closes && !opensBlock(code)) {
                break;
            }
        }
        return new LineRange(opener, end);
    }

    /** The line that opens the innermost function or class around code of this depth. */
    public static Optional<Integer> declaration(Text text, int line, int depth) {
        return openers(text, line, depth)
                .filter(opener -> isDeclaration(text.line(opener)))
                .findFirst();
    }

    /** Whether it looks like the first line of a function or a type. */
    public static boolean isDeclaration(String line) {
        return (opensBlock(line) || line.endsWith(","))
                && DECLARATION.matcher(line).lookingAt();
    }

    /** Whether it declares a function or a type of this name. */
    public static boolean isDeclarationOf(String name, String line) {
        return isDeclaration(line)
                && OWN_NAME.matcher(line)
                        .results()
                        .limit(1)
                        .anyMatch(found -> name.equals(found.group(found.group(1) == null ? 2 : 1)));
    }

    /** The lines with the rest of the statements that they are part of, and with the blocks that they open. */
    public static LineRange statements(Text text, LineRange lines) {
        int start = lines.start();
        for (int opener : openers(text, start, depth(text.line(start))).toList()) {
            if (text.line(opener).stripTrailing().endsWith("{")
                    || text.line(opener).stripTrailing().endsWith(":")) {
                break;
            }
            start = opener;
        }
        int end = IntStream.range(start, lines.end())
                .filter(line -> !text.line(line).isBlank())
                .map(line -> block(text, line).end())
                .max()
                .orElse(0);
        return new LineRange(start, Math.max(end, lines.end()));
    }

    /** How many more brackets the lines open than they close. */
    public static int openBrackets(List<String> lines) {
        return Lexer.tokens(lines).stream()
                .filter(token -> token.zone() == Token.Zone.CODE && token.text().length() == 1)
                .mapToInt(token -> "([{".contains(token.text()) ? 1 : ")]}".contains(token.text()) ? -1 : 0)
                .sum();
    }

    /** Whether it starts with a closing bracket. */
    public static boolean closesBlock(String line) {
        return !line.isBlank() && "})]".indexOf(line.charAt(depth(line))) >= 0;
    }

    public static boolean opensBlock(String line) {
        String code = line.stripTrailing();
        return !code.isEmpty() && "{([:".indexOf(code.charAt(code.length() - 1)) >= 0;
    }

    /** The lines moved from one indentation to another. They keep their depths relative to each other. */
    public static List<String> reindented(List<String> lines, String from, String to) {
        return lines.stream()
                .map(line -> line.isBlank() ? "" : reindented(line, from, to))
                .toList();
    }

    private static String reindented(String line, String from, String to) {
        return line.startsWith(from)
                ? to + line.substring(from.length())
                : to.substring(0, Math.max(to.length() - Math.max(from.length() - depth(line), 0), 0))
                        + line.stripLeading();
    }
}
