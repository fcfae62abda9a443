package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a file imports, as far as its lines tell. */
final class FileImports {
    /** How many lines are read in search of imports. */
    private static final int MAX_LINES = 300;

    private static final Set<String> DECLARING =
            Set.of("def", "class", "function", "func", "interface", "enum", "record", "type", "const", "let", "var");

    /** What stands before and after a name in a list of imports. Empty is the edge of the line. */
    private static final Set<String> BEFORE_ITEM = Set.of("", "{", "(", ",", "as", "import", "type");

    private static final Set<String> AFTER_ITEM = Set.of("", ",", "}", ")");

    private static final Pattern LIST_START = Pattern.compile("import\\b|from \\S+ import\\b");
    private static final Pattern REQUIRED_LIST = Pattern.compile("(?:const|let|var)\\s*\\{[^=]*=\\s*require\\(");

    /** Those within a line are matched too, so that a quote in them opens nothing. */
    private static final Pattern PYTHON_TEXT =
            Pattern.compile("(?s:\"{3}.*?\"{3}|'{3}.*?'{3})|\"[^\"\\n]*\"|'[^'\\n]*'|#.*");

    private static final Pattern OTHER_TEXT =
            Pattern.compile("(?s:\"{3}.*?\"{3}|/\\*.*?\\*/)|`[^`]*`|\"[^\"\\n]*\"|'[^'\\n]*'|//.*");

    private final Text text;
    private final String extension;

    /** The lines that start inside a string or a comment, where an example may look just like an import. */
    private final BitSet quoted = new BitSet();

    FileImports(Text text, String extension) {
        this.text = text;
        this.extension = extension;
        String content = text.content();
        Matcher found = (extension.equals("py") ? PYTHON_TEXT : OTHER_TEXT).matcher(content);
        for (int line = 0, counted = 0; line < MAX_LINES && found.find(); counted = found.end()) {
            int first = line + lineEnds(content.substring(counted, found.start()));
            line = first + lineEnds(found.group());
            quoted.set(first + 1, line + 1);
        }
    }

    private static int lineEnds(String part) {
        return (int) part.chars().filter(character -> character == '\n').count();
    }

    /** The import that a line is, if it is a whole one. */
    Optional<ImportLine> at(int number) {
        return ImportLine.parse(text.line(number), extension)
                // In Go, any string on a line of its own looks like one.
                .filter(line -> !quoted.get(number)
                        && (Layout.depth(line.text()) == 0
                                || statementAt(number).isPresent()));
    }

    /** The whole ones above a line, from the top down. */
    Map<Integer, ImportLine> above(int use) {
        Map<Integer, ImportLine> imports = new TreeMap<>();
        IntStream.range(0, Math.min(use, MAX_LINES))
                .forEach(number -> at(number).ifPresent(found -> imports.put(number, found)));
        return imports;
    }

    /** The first line before which another import may stand. */
    int firstFreeLine() {
        return header().filter(number -> text.line(number).startsWith("from __future__ import"))
                .map(number -> Layout.block(text, number).end())
                .max()
                .orElse(0);
    }

    boolean hasLine(String wanted) {
        return header().anyMatch(number -> text.line(number).strip().equals(wanted.strip()));
    }

    /** The line that imports a name. */
    OptionalInt lineImporting(String name) {
        return header().filter(number -> text.line(number).contains(name))
                .filter(number ->
                        at(number).map(line -> line.names().contains(name)).orElseGet(() -> isListed(name, number)))
                .findFirst();
    }

    /** A list that is no {@link ImportLine} may have a line for each name, or a default import beside it. */
    private boolean isListed(String name, int number) {
        List<String> code = codeAt(number);
        int at = code.indexOf(name);
        return at > 0
                && BEFORE_ITEM.contains(code.get(at - 1))
                && AFTER_ITEM.contains(code.get(at + 1))
                && statementAt(number).isPresent();
    }

    /** At its top level. */
    boolean declares(String name) {
        return IntStream.range(0, text.size())
                .filter(number -> !quoted.get(number)
                        && Layout.depth(text.line(number)) == 0
                        && text.line(number).contains(name))
                .mapToObj(this::codeAt)
                .anyMatch(code -> code.contains(name) && DECLARING.contains(code.get(code.indexOf(name) - 1)));
    }

    /** The import that a line is part of, with its lines joined. */
    Optional<String> statementAt(int number) {
        int first = Layout.openers(text, number, Layout.depth(text.line(number)))
                .findFirst()
                .orElse(number);
        return Optional.of(String.join(" ", text.lines(Layout.block(text, first))))
                .filter(statement -> LIST_START.matcher(statement).lookingAt()
                        || REQUIRED_LIST.matcher(statement).lookingAt());
    }

    private IntStream header() {
        return IntStream.range(0, Math.min(text.size(), MAX_LINES)).filter(number -> !quoted.get(number));
    }

    /** A line's tokens outside strings and comments, with an empty one at each end. */
    private List<String> codeAt(int number) {
        Stream<String> code = Lexer.tokens(text.line(number), number).stream()
                .filter(token -> token.zone() == Token.Zone.CODE)
                .map(Token::text);
        return Stream.of(Stream.of(""), code, Stream.of(""))
                .flatMap(Function.identity())
                .toList();
    }
}
