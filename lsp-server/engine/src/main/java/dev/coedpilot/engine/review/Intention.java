package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a general comment asks for, as one of six filled templates.
 *
 * @param old what goes, where the template names that
 * @param next what comes, likewise
 */
public record Intention(Template template, String old, String next) {
    private static final int MAX_QUOTED = 120;
    private static final int MAX_WORD_TOKENS = 6;

    public enum Template {
        REPLACE_WORD("In the line, replace OLD with NEW"),
        DELETE_WORD("In the line, delete OLD"),
        REPLACE_LINE("Change the line to NEW"),
        DELETE_LINE("Delete the line OLD"),
        DELETE_LINES("Delete the lines OLD"),
        REPLACE_LINES("Across lines, replace OLD with NEW");

        private final String wording;

        Template(String wording) {
            this.wording = wording;
        }

        /** With {@code OLD} and {@code NEW} for its blanks. */
        public String wording() {
            return wording;
        }

        public boolean isForOneLine() {
            return this != DELETE_LINES && this != REPLACE_LINES;
        }
    }

    /** The one that a change carries out. */
    public static Intention of(Text before, Text after) {
        Replacement change = Replacement.between(before, after);
        // An insertion is told as a change of the line next to it.
        int start = Math.max(change.range().start() - (change.range().isEmpty() ? 1 : 0), 0);
        LineRange range = before.clamp(start, Math.max(change.range().end(), start + 1));
        String old = String.join("\n", before.lines(range));
        String next = String.join("\n", after.lines(after.clamp(start, range.end() + after.size() - before.size())));
        if (change.lines().isEmpty()) {
            return new Intention(range.size() == 1 ? Template.DELETE_LINE : Template.DELETE_LINES, old, "");
        }
        return range.size() == 1 && change.lines().size() == 1 && before.size() == after.size()
                ? inLine(old, next)
                : acrossLines(old, next);
    }

    /** A rename is told by its two names. */
    private static Intention acrossLines(String old, String next) {
        List<Token> before = Lexer.tokens(old.lines().toList());
        List<Token> after = Lexer.tokens(next.lines().toList());
        List<Intention> swaps = IntStream.range(0, before.size() == after.size() ? before.size() : 0)
                .mapToObj(at -> new Intention(
                        Template.REPLACE_LINES,
                        before.get(at).text(),
                        after.get(at).text()))
                .filter(swap -> !swap.old.equals(swap.next))
                .distinct()
                .toList();
        return swaps.size() == 1 ? swaps.get(0) : new Intention(Template.REPLACE_LINES, old, next);
    }

    private static Intention inLine(String old, String next) {
        List<Token> before = Lexer.tokens(old, 0);
        List<Token> after = Lexer.tokens(next, 0);
        Replacement tokens = Replacement.between(texts(before), texts(after));
        LineRange gone = tokens.range();
        if (gone.isEmpty()
                || (Math.max(gone.size(), tokens.lines().size()) > MAX_WORD_TOKENS
                        && !tokens.lines().isEmpty())) {
            return new Intention(Template.REPLACE_LINE, "", next);
        }
        return new Intention(
                tokens.lines().isEmpty() ? Template.DELETE_WORD : Template.REPLACE_WORD,
                cut(old, before.subList(gone.start(), gone.end())),
                cut(
                        next,
                        after.subList(
                                gone.start(), gone.start() + tokens.lines().size())));
    }

    private static Text texts(List<Token> tokens) {
        return new Text(tokens.stream().map(Token::text).toList());
    }

    private static String cut(String line, List<Token> tokens) {
        return tokens.isEmpty()
                ? ""
                : line.substring(
                        tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    }

    /** For people, on one line. */
    public String sentence() {
        return filled(Intention::quoted);
    }

    /** For a model, with nothing left out. */
    public String inFull() {
        return filled(code -> "`" + code.strip() + "`");
    }

    private String filled(UnaryOperator<String> quote) {
        return Pattern.compile("OLD|NEW")
                .matcher(template.wording)
                .replaceAll(blank ->
                        Matcher.quoteReplacement(quote.apply(blank.group().equals("OLD") ? old : next)));
    }

    static String quoted(String code) {
        return "`" + cut(code.strip().replaceAll("\\s+", " "), MAX_QUOTED) + "`";
    }

    static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    static String lines(LineRange range) {
        return range.isEmpty()
                ? "the gap after line " + range.start()
                : range.size() == 1 ? "line " + range.end() : "lines " + (range.start() + 1) + " to " + range.end();
    }
}
