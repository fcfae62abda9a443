package dev.coedpilot.engine.pattern.imports;

import dev.coedpilot.engine.syntax.outline.Outline;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An import that some new code needs. It has no place of its own, as that depends on what else changes in the file.
 *
 * @param line imports the one name
 * @param extension that of the file, which tells the syntax
 * @param formerName what the name was before a prior edit renamed its declaration
 */
public record NeededImport(ImportLine line, String extension, Optional<String> formerName) {
    public String name() {
        return line.names().get(0);
    }

    /** A change set is moved and merged on the thread that reads the editor's messages, which must not parse. */
    private Outline outlineOf(Text text) {
        return Outline.lexical(extension, text);
    }

    /** Whether the file imports the name already, or declares it. */
    public boolean isMetIn(Text text) {
        Outline outline = outlineOf(text);
        FileImports imports = new FileImports(outline, extension);
        return hasWildcard(imports)
                || imports.lineImporting(name()).isPresent()
                || outline.reachOf(name()).contains(Outline.Reach.TOP_LEVEL);
    }

    private boolean hasWildcard(FileImports imports) {
        return imports.hasLine(line.text().replace(name(), "*"));
    }

    /** Renames the file's import of the former name, which would otherwise stay behind, broken. */
    public Optional<Replacement> renameIn(Text text) {
        FileImports imports = new FileImports(outlineOf(text), extension);
        return formerName.flatMap(former -> imports.lineImporting(former).stream()
                .filter(number -> !text.line(number).matches(".*\\bas\\s+" + Pattern.quote(former) + "\\b.*"))
                .mapToObj(number ->
                        new Replacement(new LineRange(number, number + 1), List.of(renamed(text.line(number), former))))
                .filter(renamed -> isFromSameSource(renamed, imports))
                .findFirst());
    }

    /** The last such word, as a module may have the name of what it exports. */
    private String renamed(String own, String former) {
        return Lexer.tokens(own, 0).stream()
                .filter(token -> token.isCode(former))
                .reduce((first, last) -> last)
                .map(token -> own.substring(0, token.start()) + name() + own.substring(token.end()))
                .orElse(own);
    }

    private boolean isFromSameSource(Replacement renamed, FileImports imports) {
        return line.module().isEmpty()
                ? renamed.lines().get(0).strip().equals(line.text().strip())
                : imports.statementAt(renamed.range().start())
                        .filter(statement ->
                                statement.matches("(from |.*['\"])" + Pattern.quote(line.module()) + "[ '\"].*"))
                        .isPresent();
    }

    /**
     * In the list of the same module, or else in alphabetical order among the imports that start most like it. Empty if
     * a wildcard covers it, or if there is no import to put it beside.
     *
     * @param use the line above which it must stand
     */
    public Optional<Replacement> placeIn(Text text, int use) {
        return placeIn(outlineOf(text), use);
    }

    public Optional<Replacement> placeIn(Outline outline, int use) {
        FileImports imports = new FileImports(outline, extension);
        if (hasWildcard(imports)) {
            return Optional.empty();
        }
        Map<Integer, ImportLine> above = imports.above(use);
        for (Map.Entry<Integer, ImportLine> known : above.entrySet()) {
            if (known.getValue().canTake(line)) {
                return Optional.of(new Replacement(
                        new LineRange(known.getKey(), known.getKey() + 1),
                        List.of(known.getValue().plus(line))));
            }
        }
        return gapAmong(above.keySet(), outline.text())
                .map(gap -> new Replacement(
                        LineRange.gapBefore(Math.max(gap, imports.firstFreeLine())), List.of(line.text())));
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
