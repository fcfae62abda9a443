package dev.coedpilot.engine.fix;

import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The patches of several fixes in one file, and the one rule for which of them can go together. */
final class PatchMerge {
    private final String path;
    private final Text base;

    /** One that several fixes have is made once. */
    private final Set<Replacement> replacements = new LinkedHashSet<>();

    /** The same from the top down, so that a patch is compared only with its neighbours. */
    private final NavigableMap<Replacement, List<Replacement>> byRange = new TreeMap<>(Replacement.TOP_DOWN);

    private final Set<String> importLines = new HashSet<>();
    private final Map<NeededImport, AnchoredImport> imports = new LinkedHashMap<>();

    PatchMerge(String path, Text base) {
        this.path = path;
        this.base = base;
    }

    boolean collidesWith(FilePatch patch) {
        if (!base.equals(patch.base())) {
            throw new IllegalArgumentException("two patches are for different texts of " + path);
        }
        return patch.replacements().stream()
                        .filter(next -> !replacements.contains(next))
                        .anyMatch(this::collidesWith)
                || patch.imports().stream()
                        .anyMatch(needed ->
                                touching(LineRange.gapBefore(needed.gap())).anyMatch(needed::isInside));
    }

    private boolean collidesWith(Replacement next) {
        return touching(next.range()).anyMatch(own -> overlap(own, next))
                || newImportLines(next).anyMatch(importLines::contains)
                || imports.values().stream().anyMatch(needed -> needed.isInside(next));
    }

    private Stream<Replacement> touching(LineRange range) {
        Replacement last = new Replacement(LineRange.gapBefore(range.end()), List.of());
        List<Replacement> found = new ArrayList<>();
        for (List<Replacement> sameRange :
                byRange.headMap(last, true).descendingMap().values()) {
            if (sameRange.get(0).range().end() < range.start()) {
                break;
            }
            found.addAll(sameRange);
        }
        return found.stream();
    }

    /** Insertions at one gap go together, in their order, unless they are two versions of the same code. */
    private static boolean overlap(Replacement one, Replacement other) {
        return one.range().collidesWith(other.range())
                && (!one.range().isEmpty() || !other.range().isEmpty() || startAlike(one, other));
    }

    /** Whether the first line of one is that of the other, or the start of it. */
    private static boolean startAlike(Replacement one, Replacement other) {
        List<String> first = firstLine(one);
        List<String> second = firstLine(other);
        int shared = Math.min(first.size(), second.size());
        return first.subList(0, shared).equals(second.subList(0, shared));
    }

    private static List<String> firstLine(Replacement insertion) {
        return insertion.lines().stream()
                .filter(line -> !line.isBlank())
                .limit(1)
                .flatMap(line -> Lexer.tokens(line, 0).stream())
                .map(Token::text)
                .toList();
    }

    /** Some languages refuse an import that stands twice. */
    private Stream<String> newImportLines(Replacement replacement) {
        Set<String> old = new HashSet<>(base.lines(replacement.range()));
        return replacement.lines().stream()
                .filter(line -> !old.contains(line)
                        && ImportLine.parse(line, FileName.of(path).extension()).isPresent());
    }

    void add(FilePatch patch) {
        for (Replacement next : patch.replacements()) {
            if (replacements.add(next)) {
                byRange.computeIfAbsent(next, unused -> new ArrayList<>()).add(next);
            }
        }
        patch.replacements().stream().flatMap(this::newImportLines).forEach(importLines::add);
        patch.imports()
                .forEach(next ->
                        imports.merge(next.needed(), next, (one, other) -> one.use() <= other.use() ? one : other));
    }

    FilePatch build() {
        return new FilePatch(path, base, List.copyOf(replacements), List.copyOf(imports.values()));
    }
}
