package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * An import that some new code needs. It has no place of its own, as that depends on what else changes in the file.
 *
 * @param line imports the one name
 * @param extension that of the file, which tells the syntax
 */
public record NeededImport(ImportLine line, String extension) {
    private static final Set<String> DECLARING =
            Set.of("def", "class", "function", "func", "interface", "enum", "record", "type", "const", "let", "var");

    /** What stands before and after a name in a list of imports. Empty is the edge of the line. */
    private static final Set<String> BEFORE_ITEM = Set.of("", "{", "(", ",", "as", "import", "type");

    private static final Set<String> AFTER_ITEM = Set.of("", ",", "}", ")");

    private static final Pattern LIST_START = Pattern.compile("import\\b|from \\S+ import\\b");
    private static final Pattern REQUIRED_LIST = Pattern.compile("(?:const|let|var)\\s*\\{[^=]*=\\s*require\\(");

    /** How many lines are read in search of its place. */
    private static final int MAX_LINES = 300;

    public String name() {
        return line.names().get(0);
    }

    /** Whether the file imports the name already, or declares it. */
    public boolean isMetIn(Text text) {
        return hasWildcard(text) || IntStream.range(0, text.size()).anyMatch(number -> binds(text, number));
    }

    private boolean hasWildcard(Text text) {
        String wildcard = line.text().replace(name(), "*").strip();
        return text.lines(text.clamp(0, MAX_LINES)).stream()
                .anyMatch(own -> own.strip().equals(wildcard));
    }

    private boolean binds(Text text, int number) {
        String own = text.line(number);
        if (!own.contains(name())) {
            return false;
        }
        return ImportLine.parse(own, extension)
                .map(other -> other.names().contains(name()))
                .orElseGet(() -> declaresOrLists(text, number));
    }

    /** A list that is no {@link ImportLine} may have a line for each name, or a default import beside it. */
    private boolean declaresOrLists(Text text, int number) {
        List<String> code = Lexer.tokens(text.line(number), number).stream()
                .filter(token -> token.zone() == Token.Zone.CODE)
                .map(Token::text)
                .toList();
        int at = code.indexOf(name());
        if (at < 0) {
            return false;
        }
        String before = at == 0 ? "" : code.get(at - 1);
        String after = at + 1 == code.size() ? "" : code.get(at + 1);
        return (Layout.depth(text.line(number)) == 0 && DECLARING.contains(before))
                || (number < MAX_LINES
                        && BEFORE_ITEM.contains(before)
                        && AFTER_ITEM.contains(after)
                        && isInImport(text, number));
    }

    private static boolean isInImport(Text text, int number) {
        int first = Layout.openers(text, number, Layout.depth(text.line(number)))
                .findFirst()
                .orElse(number);
        String statement = String.join(" ", text.lines(Layout.block(text, first)));
        return LIST_START.matcher(statement).lookingAt()
                || REQUIRED_LIST.matcher(statement).lookingAt();
    }

    /**
     * In the list of the same module, or else in alphabetical order among the imports that start most like it. Empty if
     * a wildcard covers it, or if there is no import to put it beside.
     *
     * @param use the line above which it must stand
     */
    public Optional<Replacement> placeIn(Text text, int use) {
        if (hasWildcard(text)) {
            return Optional.empty();
        }
        Map<Integer, ImportLine> imports = new TreeMap<>();
        IntStream.range(0, Math.min(use, MAX_LINES))
                .forEach(number ->
                        ImportLine.parse(text.line(number), extension).ifPresent(found -> imports.put(number, found)));
        for (Map.Entry<Integer, ImportLine> known : imports.entrySet()) {
            if (!line.module().isEmpty() && known.getValue().module().equals(line.module())) {
                return Optional.of(new Replacement(
                        new LineRange(known.getKey(), known.getKey() + 1),
                        List.of(known.getValue().plus(line))));
            }
        }
        return gapAmong(imports.keySet(), text)
                .map(gap -> new Replacement(LineRange.gapBefore(gap), List.of(line.text())));
    }

    private Optional<Integer> gapAmong(Set<Integer> imports, Text text) {
        Comparator<Integer> closeness = Comparator.<Integer>comparingInt(
                        number -> sharedStart(text.line(number), line.text()))
                .thenComparing(number -> isGoStandard(text.line(number)) == isGoStandard(line.text()));
        Optional<Integer> closest = imports.stream().max(closeness);
        if (closest.isEmpty() || Layout.depth(text.line(closest.get())) != Layout.depth(line.text())) {
            return Optional.empty();
        }
        List<Integer> peers = imports.stream()
                .filter(number -> closeness.compare(number, closest.get()) == 0)
                .toList();
        return Optional.of(peers.stream()
                .filter(number -> text.line(number).compareTo(line.text()) < 0)
                .reduce((first, last) -> last)
                .map(number -> number + 1)
                .orElse(peers.get(0)));
    }

    /** Go keeps these in a group of their own. */
    private static boolean isGoStandard(String line) {
        return line.startsWith("\t") && !line.contains(".");
    }

    private static int sharedStart(String one, String other) {
        int differs = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return differs < 0 ? one.length() : differs;
    }
}
