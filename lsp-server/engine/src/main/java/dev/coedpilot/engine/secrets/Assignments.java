package dev.coedpilot.engine.secrets;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of secret-like keys, in one text. What follows a key is tried in a bounded number of characters, and a
 * value is read once, so the time is linear.
 */
final class Assignments {
    private static final int MAX_NAME = 100;
    private static final String API = "api ";

    /** Every secret-like key has one of these. */
    private static final List<String> HINTS = List.of(
            "pass", "pw", "psk", "secret", "cred", "key", "token", "auth", "salt", "pepper", "sig", "cookie",
            "session");

    private static final String GAP = "\\s{0,200}+";
    private static final String SPACE = "[ \\t]{0,200}+";
    private static final String KEY_END = "(?:\\\\?[\"'`])?[\\])]?";
    private static final String TYPE =
            "(?:\\[\\d{0,4}\\]| string|\\??: ?[\\w&'.<>\\[\\]|? ]{1,40}?| \\{ get;[\\w; ]{0,20}\\})?";

    /** As in {@code name="password" value=}, or a pair of elements or of YAML lines. */
    private static final String THEN_VALUE = "(?:</\\w{1,20}>|,)?" + GAP + "[<\"]?(?:value|string)\"?";

    private static final String QUOTE =
            "(?:(?:\\[\\]byte|[\\w.:]{0,20}(?:Str|String|from))\\()?(?:[bruLR@]{0,2})(?=[\"'`])";

    private static final Pattern ASSIGNED = Pattern.compile(KEY_END + "(?:" + THEN_VALUE + "|" + TYPE + ")" + GAP
            + "(?::=|=>|[=!]==?|\\?=|\\|\\||\\?\\?|or |[=:])" + GAP + "(?:(?:[(\\[]|\\\\\n)" + GAP + ")?" + QUOTE);
    private static final Pattern PASSED = Pattern.compile("\\(" + GAP + QUOTE);
    private static final Pattern SETTER =
            Pattern.compile("(?:.*\\.)?(?:(?:[sS]et|[wW]ith)[A-Z_]\\w*|password)|.*\\.equals");
    private static final Pattern BESIDE = Pattern.compile("(?:[\"']\\)?," + GAP + "| is | to |[ \\t]{1,80}+)" + QUOTE);
    private static final Pattern DEFINE = Pattern.compile("#define[ \\t]+$");
    private static final Pattern NEXT_LITERAL = Pattern.compile(GAP + "[+\\\\.]?" + GAP + QUOTE);
    private static final Pattern NEXT_ITEM = Pattern.compile(GAP + "," + GAP + QUOTE);
    private static final Pattern ELEMENT = Pattern.compile("(?:\"?" + THEN_VALUE + "|\"| [^<>\n]{0,80}+)?>" + GAP
            + "(?:<!\\[CDATA\\[([^\\]\n]{1,4000}+)\\]\\]>|([^<>\n]{1,4000}+))" + GAP + "</");

    private static final Pattern SETTING =
            Pattern.compile(KEY_END + "(?:" + THEN_VALUE + ")?" + SPACE + "[:?]?[=:]" + SPACE);
    private static final Pattern SPACED = Pattern.compile("[ \\t]{1,80}+([^\\s;]{1,4000}+);?\n");
    private static final Pattern KUBERNETES_DATA = Pattern.compile("\n(?:data|stringData):((?:\n[ \\t][^\n]*+)*+)");
    private static final Pattern INNER_VALUE =
            Pattern.compile("\n[ \\t]++(?:[\\w.-]{1,253}+:(?=\\s)[ \\t]*+)?+([^\n]*+)");
    private static final Pattern BLOCK = Pattern.compile("(?:[|>][+-]?\\d?|\\\\)?[ \\t]{0,80}+(?=\n)");
    private static final Pattern ENTRY = Pattern.compile("(?:- )?[\\w\"'./$-]{1,100}+ ?(?::(?: |$)|= )|#");
    private static final Pattern AFTER_VALUE = Pattern.compile(" #| \\\\$| [A-Z_]{1,80}+=");
    private static final Pattern LINE_START = Pattern.compile("[ \\t#;-]*+(?:(?:export|set|ENV|ARG) )?");
    private static final Pattern EXPRESSION =
            Pattern.compile("[\\w.]++[(\\[<].*+|(?:[A-Za-z_]++\\.){1,8}[A-Za-z_]++,?|[!&*]\\w++(?: .*+)?|[\\[{].*+");
    private static final Pattern CODE_LINE = Pattern.compile(".*[;,(){]|(?:await|new|not) .*+");

    /** As in a connection string, a query, a command line, a default or a sentence. */
    private static final Pattern INLINE = Pattern.compile(
            "(?:(?<tight>=)|\\\\\": ?\\\\\"|:-?| ?[:=] | is | to | )(?<value>[^\\s\"'`;&,<>(){}\\\\]{4,200}+)(?![({])");

    private static final Pattern IN_STRING = Pattern.compile("[;?&\"'-]$|-D$|[\"'][\\w=. ]*=[\\w.]+ $");
    private static final Pattern IN_TEXT = Pattern.compile("//|#|^\\s*\\*|[\"']");
    private static final int LOOK_BACK = 80;
    private static final int MAX_REREAD = 400;

    private final String content;
    private final FileKind kind;
    private final Consumer<Found> found;
    private final Map<String, Optional<Key>> keys = new HashMap<>();

    private Assignments(String content, FileKind kind, Consumer<Found> found) {
        this.content = content;
        this.kind = kind;
        this.found = found;
    }

    static void find(String content, FileKind kind, Consumer<Found> found) {
        Assignments assignments = new Assignments(content, kind, found);
        assignments.findAll();
        if (kind == FileKind.SETTINGS && content.contains("kind: Secret\n")) {
            assignments.findKubernetesData();
        }
    }

    /** There any key holds a secret. */
    private void findKubernetesData() {
        Key any = new Key(Key.Strength.SURE, "");
        KUBERNETES_DATA
                .matcher(content)
                .results()
                .forEach(data -> INNER_VALUE
                        .matcher(content)
                        .region(data.start(1), data.end(1))
                        .results()
                        .forEach(value -> bare(any, value.start(1), value.end(1))));
    }

    private void findAll() {
        for (int start = 0; start < content.length(); ) {
            int end = start;
            while (end < content.length() && isInName(content.charAt(end))) {
                end++;
            }
            Optional<Key> key = end == start || end - start > MAX_NAME
                    ? Optional.empty()
                    : keys.computeIfAbsent(name(start, end), Assignments::key);
            start = key.isEmpty()
                    ? Math.max(end, start + 1)
                    : valueOf(kind == FileKind.SETTINGS ? key.get().trusted() : key.get(), start, end);
        }
    }

    /** Prose writes one in two words. */
    private String name(int start, int end) {
        return content.substring(
                content.regionMatches(true, start - API.length(), API, 0, API.length()) ? start - API.length() : start,
                end);
    }

    private static boolean isInName(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '.' || character == '-';
    }

    private static Optional<Key> key(String name) {
        return HINTS.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains)
                ? Key.of(name.replaceFirst("\\.equals$", ""))
                : Optional.empty();
    }

    /** Returns where to read on. */
    private int valueOf(Key key, int start, int end) {
        String before = content.substring(Math.max(start - LOOK_BACK, 0), start);
        before = before.substring(before.lastIndexOf('\n') + 1);
        boolean mayBeBare = kind == FileKind.SETTINGS || kind == FileKind.ANY;
        Matcher next = at(ASSIGNED, end);
        if (next.lookingAt() && !opensOtherEntry(next) && !closesLiteral(before, end, next.end())) {
            // In `ok ? "password" : "text"`, the name is no key.
            return literals(before.endsWith("? \"") || before.endsWith("? '") ? key.doubted() : key, next);
        }
        if (next.usePattern(PASSED).lookingAt()) {
            return literals(SETTER.matcher(content.substring(start, end)).matches() ? key : key.doubted(), next);
        }
        if (next.usePattern(ELEMENT).lookingAt()) {
            int group = next.start(1) < 0 ? 2 : 1;
            offer(key, Literals.stripped(content, next.start(group), next.end(group)));
            return end;
        }
        boolean endsLongerLiteral = isQuote(end) && !(start > 0 && isQuote(start - 1));
        if (!endsLongerLiteral && next.usePattern(BESIDE).lookingAt() && !closesLiteral(before, end, next.end())) {
            return literals(DEFINE.matcher(before).find() ? key : key.doubted(), next);
        }
        if (mayBeBare
                && before.length() < LOOK_BACK
                && LINE_START.matcher(before.replaceFirst("name: \"?$", "")).matches()
                && next.usePattern(SETTING).lookingAt()) {
            return setting(key, before.length(), next.end());
        }
        if (kind == FileKind.SETTINGS
                && LINE_START.matcher(before).matches()
                && !before.contains("#")
                && next.usePattern(SPACED).lookingAt()) {
            offer(key, new Found(next.start(1), next.end(1)));
            return end;
        }
        if (next.usePattern(INLINE).lookingAt()
                && (mayBeBare || IN_TEXT.matcher(before).find())) {
            boolean isPlain = next.start("tight") >= 0
                    ? kind == FileKind.SETTINGS || IN_STRING.matcher(before).find()
                    : kind == FileKind.SETTINGS && before.contains("{") && content.charAt(end) == ':';
            int last = next.end() - (content.charAt(next.end() - 1) == '.' ? 1 : 0);
            Found value = new Found(next.start("value"), last);
            if (!EXPRESSION.matcher(value.in(content)).matches()
                    && (isPlain ? key : key.doubted()).takes(value.in(content))) {
                found.accept(value);
                return last;
            }
        }
        return end;
    }

    /** As in {@code "password=" + value}, where the quote after the key opens nothing. */
    private boolean closesLiteral(String before, int keyEnd, int quote) {
        char mark = content.charAt(quote);
        return content.substring(keyEnd, quote).indexOf(mark) < 0
                && before.chars().filter(character -> character == mark).count() % 2 == 1
                && before.length() < LOOK_BACK;
    }

    /** A colon at the end of a line may open a block of code or a map. */
    private boolean opensOtherEntry(Matcher assigned) {
        return assigned.group().contains(":\n")
                && (content.startsWith("\"\"\"", assigned.end())
                        || content.startsWith(
                                ":", Literals.at(content, assigned.end()).end()));
    }

    /** A literal, those joined to it, and the others of its list. */
    private int literals(Key key, Matcher opening) {
        boolean isList = opening.group().stripTrailing().endsWith("[");
        int end;
        Matcher next = opening;
        do {
            Literals.Literal literal = Literals.at(content, next.end());
            literal.lines().forEach(line -> offer(isList ? key.doubted() : key, line));
            end = literal.end();
            next = at(isList ? NEXT_ITEM : NEXT_LITERAL, end);
        } while (next.lookingAt()
                && (kind != FileKind.SETTINGS || isList)
                && !content.startsWith("\"\"\"", next.end()));
        // Under a key that says little, a literal may be a connection string with keys of its own.
        return key.strength() == Key.Strength.SURE || end - opening.end() > MAX_REREAD ? end : opening.end();
    }

    /** A bare value: the rest of its line, or the deeper lines below. */
    private int setting(Key key, int depth, int start) {
        Matcher block = at(BLOCK, start);
        if (!block.lookingAt()) {
            int end = lineEnd(start);
            bare(key, start, end);
            int read = start;
            while (content.charAt(end - 1) == '\\' && content.charAt(end - 2) != ' ' && end < content.length()) {
                int from = end + 1;
                end = lineEnd(from);
                bare(key, from, end);
                read = end;
            }
            return read;
        }
        return below(key, depth, block.end(), !block.group().isBlank());
    }

    /** @param isText whether the lines are a value even if they look like entries */
    private int below(Key key, int depth, int start, boolean isText) {
        int read = start;
        while (read < content.length()) {
            int end = lineEnd(read + 1);
            Found line = Literals.stripped(content, read + 1, end);
            boolean isItem = content.startsWith("- ", line.start());
            boolean isDeeper = line.start() - read - 1 > depth || isItem || line.start() == end;
            if (!(isDeeper || content.charAt(read - 1) == '\\')
                    || (!isText && ENTRY.matcher(line.in(content)).lookingAt())) {
                break;
            }
            bare(isItem ? key.doubted() : key, Math.min(line.start() + (isItem ? 2 : 0), end), end);
            read = end;
        }
        return read;
    }

    private void bare(Key key, int start, int end) {
        Matcher after = AFTER_VALUE.matcher(content).region(start, end);
        int last = after.find() ? after.start() : end;
        Found value =
                Literals.stripped(content, start, last > start && content.charAt(last - 1) == '\\' ? last - 1 : last);
        String text = value.in(content);
        if (text.startsWith("\"") || text.startsWith("'")) {
            offer(key, Literals.at(content, value.start()).lines().get(0));
        } else if (kind == FileKind.SETTINGS
                ? !EXPRESSION.matcher(text).matches() || Looks.hasLettersAndDigits(text)
                : !EXPRESSION.matcher(text).matches()
                        && !CODE_LINE.matcher(text).matches()
                        && !text.contains(" ")) {
            offer(key, value);
        }
    }

    private boolean isQuote(int at) {
        return content.charAt(at) == '"' || content.charAt(at) == '\'';
    }

    private int lineEnd(int from) {
        int end = content.indexOf('\n', from);
        return end < 0 ? content.length() : end;
    }

    private void offer(Key key, Found value) {
        if (key.takes(value.in(content))) {
            found.accept(value);
        }
    }

    private Matcher at(Pattern pattern, int start) {
        return pattern.matcher(content).region(start, content.length());
    }
}
