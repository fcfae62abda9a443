package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The part of a line that is one string, comment or stretch of prose.
 *
 * @param columns without a string's quotes
 * @param opening a string's prefix and quotes, or a slash for a regular expression; otherwise empty
 */
record Passage(Line line, Zone zone, Span columns, String opening) {
    enum Zone {
        CODE,
        STRING,
        COMMENT,
        PROSE,
        /** Configuration outside quotes. */
        SETTING
    }

    private static final Pattern OPENING = Pattern.compile("[A-Za-z]{0,3}(\"\"\"|'''|[\"'`])");
    private static final Pattern MATCHER = Pattern.compile(
            "\\bmatch ?=|Reg[eE]x|[mM]atches\\w*\\(|Pattern\\b|\\bre\\.(search|match|compile)|MustCompile");
    private static final Pattern TITLE = Pattern.compile("\\s*+(it|test|describe|t\\.Run|@DisplayName)\\([\"'`]");
    private static final Pattern QUOTER = Pattern.compile("\\b(escape|quote|QuoteMeta)\\(");
    private static final Pattern REGEX_SIGNS = Pattern.compile("\\\\[.()\\[\\]?*+]|\\.[*+]|^\\^");
    private static final Pattern MARKUP = Pattern.compile(".*\\.(xml|html?|mdx|[jt]sx)");

    static Passage at(Line line, int column) {
        if (Role.isProse(line.path())) {
            return whole(line, Zone.PROSE);
        }
        return line.codebase()
                .file(line.path())
                .map(file -> inTree(line, file, file.lineStart(line.number()) + column))
                .orElseGet(() -> inTokens(line, column));
    }

    private static Passage whole(Line line, Zone zone) {
        return new Passage(line, zone, new Span(0, line.text().length()), "");
    }

    private static Passage inTree(Line line, SourceFile file, int offset) {
        for (Node node = file.root().at(offset); node.parent().isPresent(); ) {
            Node parent = node.parent().orElseThrow();
            if (node.isComment()) {
                return clipped(line, file, Zone.COMMENT, node.span(), "");
            }
            if (parent.isString() && startsWith(node, "{", "${")) {
                break;
            }
            Optional<String> opening = openingOf(node);
            if (opening.isPresent()) {
                return isDocstring(node)
                        ? clipped(line, file, Zone.COMMENT, node.span(), "")
                        : clipped(line, file, Zone.STRING, contentOf(node, opening.get()), opening.get());
            }
            if (node.children().isEmpty() && !startsWith(node, "/") && startsWith(parent, "/")) {
                return clipped(line, file, Zone.STRING, node.span(), "/");
            }
            node = parent;
        }
        return whole(line, Zone.CODE);
    }

    private static boolean startsWith(Node node, String... signs) {
        return !node.children().isEmpty()
                && Stream.of(signs).anyMatch(node.children().get(0)::hasText);
    }

    /** Empty unless the node is a single string. */
    static Optional<String> openingOf(Node node) {
        if (!node.isString() || node.children().stream().anyMatch(Node::isString)) {
            return Optional.empty();
        }
        Matcher opening = OPENING.matcher(node.text());
        return opening.lookingAt() ? Optional.of(opening.group()) : Optional.empty();
    }

    static Span contentOf(Node string, String opening) {
        int start = string.start() + opening.length();
        return new Span(start, Math.max(start, string.end() - quotesOf(opening).length()));
    }

    private static String quotesOf(String opening) {
        return opening.replaceAll("[A-Za-z]", "");
    }

    /** A long string that is a whole statement. */
    static boolean isDocstring(Node string) {
        return string.parent().filter(parent -> parent.children().size() == 1).isPresent()
                && string.text().endsWith("\"\"\"");
    }

    private static Passage clipped(Line line, SourceFile file, Zone zone, Span span, String opening) {
        int lineStart = file.lineStart(line.number());
        int length = line.text().length();
        int start = Math.min(Math.max(span.start() - lineStart, 0), length);
        return new Passage(
                line, zone, new Span(start, Math.max(start, Math.min(span.end() - lineStart, length))), opening);
    }

    private static Passage inTokens(Line line, int column) {
        for (Passage string : stringsIn(line)) {
            if (string.columns.contains(column)) {
                return string;
            }
        }
        if (!Role.isCode(line.path())) {
            return whole(line, line.text().stripLeading().startsWith("#") ? Zone.COMMENT : Zone.SETTING);
        }
        boolean isComment = Lexer.tokens(line.text(), 0).stream()
                .anyMatch(
                        token -> token.start() <= column && column < token.end() && token.zone() == Token.Zone.COMMENT);
        return whole(line, isComment ? Zone.COMMENT : Zone.CODE);
    }

    /** What stands in quotes on a line of a file that has no tree. */
    static List<Passage> stringsIn(Line line) {
        List<Passage> strings = new ArrayList<>();
        String text = line.text();
        int end = 0;
        for (Token token : Lexer.tokens(text, 0)) {
            if (token.zone() == Token.Zone.STRING && token.start() >= end) {
                int close = token.start() + 1;
                while (close < text.length() && text.charAt(close) != text.charAt(token.start())) {
                    close += text.charAt(close) == '\\' ? 2 : 1;
                }
                end = close + 1;
                boolean isApostrophe = token.start() > 0 && Character.isLetter(text.charAt(token.start() - 1));
                if (close < text.length() && !isApostrophe) {
                    strings.add(new Passage(line, Zone.STRING, new Span(token.start() + 1, close), token.text()));
                }
            }
        }
        return strings;
    }

    String text() {
        return line.text().substring(columns.start(), columns.end());
    }

    /** A test's title is a string, but nothing is compared with it. */
    boolean isProse() {
        return zone == Zone.COMMENT
                || zone == Zone.PROSE
                || TITLE.matcher(line.text()).region(0, columns.start()).matches();
    }

    /** Whether it is a string that may be one part of a concatenation. */
    boolean mayBeJoined() {
        return zone == Zone.STRING
                && (line.text().substring(columns.end()).matches("[\"'`]*+\\s*+(\\+.*)?")
                        || line.text().substring(0, columns.start()).matches("(.*\\+)?\\s*+\\w?[\"'`]*+"));
    }

    private boolean isRegex() {
        return opening.equals("/")
                || (zone == Zone.STRING
                        && !QUOTER.matcher(line.text()).find()
                        && (REGEX_SIGNS.matcher(text()).find()
                                || MATCHER.matcher(line.text().substring(0, columns.start()))
                                        .find()));
    }

    private boolean isRaw() {
        return opening.equals("/")
                || opening.toLowerCase(Locale.ROOT).contains("r")
                || (opening.equals("`") && line.path().endsWith(".go"));
    }

    /** Plain characters as they must be written here; empty if there is no sure way. */
    Optional<String> spell(String plain) {
        if (plain.contains("\\") || plain.contains("\"\"\"") || plain.contains("${")) {
            return Optional.empty();
        }
        if (zone != Zone.STRING) {
            boolean breaksSyntax = hasAny(plain, "\n\r\t")
                    || (zone == Zone.COMMENT && plain.contains("*/"))
                    || (zone == Zone.SETTING && hasAny(plain, ":#\"'`$;&|<>[]{},*"))
                    || (MARKUP.matcher(line.path()).matches() && hasAny(plain, "<>&{}"));
            return breaksSyntax ? Optional.empty() : Optional.of(plain);
        }
        boolean isFormat = opening.toLowerCase(Locale.ROOT).contains("f")
                || Wording.of(text()).hasHoles();
        boolean hasEscapes = Role.isCode(line.path()) || line.path().endsWith(".json");
        String quote = quotesOf(opening).substring(0, 1);
        if ((isFormat && hasAny(plain, "%{}"))
                || (!hasEscapes && hasAny(plain, quote + "\n\r\t$<&`"))
                || (isRaw() && !opening.equals("/") && hasAny(plain, quote + "\n\r\t"))
                || (quotesOf(opening).length() > 1 && hasAny(plain, "\n\r"))) {
            return Optional.empty();
        }
        return Optional.of(escaped(plain, quote));
    }

    private String escaped(String plain, String quote) {
        // A bare dot matches a dot too, and most tests leave it so.
        String special = !isRegex() ? "" : "()[]{}?*+|^$" + (text().contains("\\.") ? "." : "");
        StringBuilder spelled = new StringBuilder();
        for (int at = 0; at < plain.length(); at++) {
            char character = plain.charAt(at);
            int control = "\n\r\t".indexOf(character);
            if (special.indexOf(character) >= 0) {
                spelled.append(isRaw() ? "\\" : "\\\\");
            } else if (control >= 0 || (character == quote.charAt(0) && !standsBare(plain))) {
                spelled.append('\\');
            }
            spelled.append(control >= 0 ? "nrt".charAt(control) : character);
        }
        return spelled.toString();
    }

    /** Within tripled quotes a quote needs no escape, unless it may run into them. */
    private boolean standsBare(String plain) {
        String quotes = quotesOf(opening);
        return quotes.length() > 1 && !line.text().contains(quotes) && !plain.contains(quotes.substring(1));
    }

    private static boolean hasAny(String text, String characters) {
        return text.chars().anyMatch(character -> characters.indexOf(character) >= 0);
    }
}
