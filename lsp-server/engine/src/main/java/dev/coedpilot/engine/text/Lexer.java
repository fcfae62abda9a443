package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits source text of any language into tokens. It reads each line alone, so that any part of a file can be read
 * without the rest; the price is that the inner lines of a long string pass for code.
 */
public final class Lexer {
    /** Longest first. Shifts are left out, as {@code >>} more often closes two lists of types. */
    private static final List<String> OPERATORS = List.of(
            "===", "!==", "...", "==", "!=", "<=", ">=", "=>", "->", "::", ":=", "&&", "||", "++", "--", "+=", "-=",
            "?.", "??", "//", "/*", "*/", "**");

    /** Those within a line are matched too, so that a quote in them opens nothing. */
    private static final Pattern PYTHON_TEXT =
            Pattern.compile("(?s:\"{3}.*?\"{3}|'{3}.*?'{3})|\"[^\"\\n]*\"|'[^'\\n]*'|#.*");

    private static final Pattern OTHER_TEXT =
            Pattern.compile("(?s:\"{3}.*?\"{3}|/\\*.*?\\*/)|`[^`]*`|\"[^\"\\n]*\"|'[^'\\n]*'|//.*");

    private Lexer() {}

    /** Those up to a line that start inside a string or a comment, which takes all the text above to tell. */
    public static BitSet quotedLines(Text text, String extension, int last) {
        BitSet quoted = new BitSet();
        String content = text.content();
        Matcher found = (extension.equals("py") ? PYTHON_TEXT : OTHER_TEXT).matcher(content);
        for (int line = 0, counted = 0; line <= last && found.find(); counted = found.end()) {
            int first = line + lineEnds(content.substring(counted, found.start()));
            line = first + lineEnds(found.group());
            quoted.set(first + 1, line + 1);
        }
        return quoted;
    }

    private static int lineEnds(String part) {
        return (int) part.chars().filter(character -> character == '\n').count();
    }

    /** A line's tokens outside strings and comments. */
    public static List<String> code(String line) {
        return tokens(line, 0).stream()
                .filter(token -> token.zone() == Token.Zone.CODE)
                .map(Token::text)
                .toList();
    }

    public static List<Token> tokens(List<String> lines) {
        List<Token> tokens = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            tokens.addAll(tokens(lines.get(line), line));
        }
        return tokens;
    }

    /** @param line the number that its tokens get */
    public static List<Token> tokens(String text, int line) {
        List<Token> tokens = new ArrayList<>();
        Token.Zone zone = Token.Zone.CODE;
        int zoneEnd = 0;
        int start = 0;
        while (start < text.length()) {
            int first = text.codePointAt(start);
            if (Character.isWhitespace(first)) {
                start++;
                continue;
            }
            if (start >= zoneEnd) {
                int commentEnd = commentEnd(text, start, tokens.isEmpty());
                zoneEnd = commentEnd > start ? commentEnd : stringEnd(text, start);
                zone = commentEnd > start ? Token.Zone.COMMENT : zoneEnd > start ? Token.Zone.STRING : Token.Zone.CODE;
            }
            Token.Kind kind =
                    Character.isDigit(first) ? Token.Kind.NUMBER : isInName(first) ? Token.Kind.NAME : Token.Kind.SIGN;
            int end = kind == Token.Kind.SIGN ? signEnd(text, start) : wordEnd(text, start);
            tokens.add(new Token(text.substring(start, end), kind, zone, line, start));
            start = end;
        }
        return tokens;
    }

    private static boolean isInName(int character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }

    private static int wordEnd(String text, int start) {
        int end = start;
        while (end < text.length() && isInName(text.codePointAt(end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    private static int signEnd(String text, int start) {
        for (String operator : OPERATORS) {
            if (text.startsWith(operator, start)) {
                return start + operator.length();
            }
        }
        return start + Character.charCount(text.codePointAt(start));
    }

    /** Where the comment that starts here ends; {@code start} if none starts here. */
    private static int commentEnd(String text, int start, boolean startsLine) {
        boolean standsAlone = start + 1 == text.length() || Character.isWhitespace(text.charAt(start + 1));
        if (text.startsWith("//", start) || (text.charAt(start) == '#' && standsAlone)) {
            return text.length();
        }
        boolean continuesComment =
                startsLine && text.charAt(start) == '*' && (standsAlone || text.charAt(start + 1) == '/');
        if (text.startsWith("/*", start) || continuesComment) {
            int close = text.indexOf("*/", start);
            return close < 0 ? text.length() : close + 2;
        }
        return start;
    }

    /** The same for a string. A quote that its line does not close is taken for an apostrophe. */
    private static int stringEnd(String text, int start) {
        char quote = text.charAt(start);
        if (quote != '"' && quote != '\'' && quote != '`') {
            return start;
        }
        int end = start + 1;
        while (end < text.length() && text.charAt(end) != quote) {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return end < text.length() ? end + 1 : start;
    }
}
