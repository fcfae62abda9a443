package dev.coedpilot.engine.pattern.imports;

import dev.coedpilot.engine.syntax.outline.Outline;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names in a file's import statements. */
public final class FileImports {
    /** How many lines are read in search of imports. */
    private static final int MAX_LINES = 300;

    /** What stands before and after a name in a list of imports. Empty is the edge of the line. */
    private static final Set<String> BEFORE_ITEM = Set.of("", "{", "(", ",", "as", "import", "type");

    private static final Set<String> AFTER_ITEM = Set.of("", ",", "}", ")");

    private final Outline outline;
    private final Text text;
    private final String extension;

    public FileImports(Outline outline, String extension) {
        this.outline = outline;
        this.extension = extension;
        text = outline.text();
    }

    /** The import that a line is, if it is a whole one. */
    public Optional<ImportLine> at(int number) {
        return ImportLine.parse(text.line(number), extension)
                .filter(line -> outline.importAround(number).isPresent());
    }

    /** The whole ones above a line, from the top down. */
    public Map<Integer, ImportLine> above(int use) {
        Map<Integer, ImportLine> imports = new TreeMap<>();
        IntStream.range(0, Math.min(use, MAX_LINES))
                .forEach(number -> at(number).ifPresent(found -> imports.put(number, found)));
        return imports;
    }

    /** The first line before which another import may stand. */
    public int firstFreeLine() {
        return header().filter(number -> text.line(number).startsWith("from __future__ import"))
                .flatMap(number -> outline.importAround(number).stream().mapToInt(LineRange::end))
                .max()
                .orElse(0);
    }

    public boolean hasLine(String wanted) {
        return header().anyMatch(number -> text.line(number).strip().equals(wanted.strip()));
    }

    /** The line that imports a name. */
    public OptionalInt lineImporting(String name) {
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

    /** The import that a line is part of, with its lines joined. */
    public Optional<String> statementAt(int number) {
        return outline.importAround(number).map(lines -> String.join(" ", text.lines(lines)));
    }

    private IntStream header() {
        return IntStream.range(0, Math.min(text.size(), MAX_LINES)).filter(number -> !outline.isQuoted(number));
    }

    /** A line's tokens outside strings and comments, with an empty one at each end. */
    private List<String> codeAt(int number) {
        return Stream.of(Stream.of(""), Lexer.code(text.line(number)).stream(), Stream.of(""))
                .flatMap(Function.identity())
                .toList();
    }
}
