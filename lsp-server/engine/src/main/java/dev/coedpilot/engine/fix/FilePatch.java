package dev.coedpilot.engine.fix;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a {@link ChangeSet} that is in one file. */
public final class FilePatch {
    private final String path;
    private final Text base;
    private final List<Replacement> replacements;
    private final List<AnchoredImport> imports;
    private final List<Replacement> withImports;

    FilePatch(String path, Text base, List<Replacement> replacements, List<AnchoredImport> imports) {
        this.path = path;
        this.base = base;
        this.replacements = List.copyOf(replacements);
        this.imports = List.copyOf(imports);
        withImports = withImports(base, replacements, imports);
    }

    /**
     * Imports are placed in the text that the replacements make, so they share a line with each other where they can,
     * and one is left out if a replacement does its work.
     */
    private static List<Replacement> withImports(
            Text base, List<Replacement> replacements, List<AnchoredImport> imports) {
        List<Replacement> all = new ArrayList<>(replacements);
        int importLines = 0;
        for (AnchoredImport next : imports) {
            Text text = applied(all, base);
            if (!next.needed().isMetIn(text)) {
                int use = Math.min(shifted(next.use(), replacements) + importLines, text.size());
                Replacement placed = next.needed()
                        .renameIn(text)
                        .or(() -> next.needed().placeIn(text, use))
                        .orElseGet(() -> new Replacement(
                                LineRange.gapBefore(shifted(next.gap(), all)),
                                List.of(next.needed().line().text())));
                addLater(all, placed);
                importLines += placed.lines().size() - placed.range().size();
            }
        }
        return List.copyOf(all);
    }

    /**
     * The same change for a later text of the file; empty if lines that it replaces have changed, or an import has no
     * place there.
     *
     * @param since from its base to that text
     */
    public Optional<FilePatch> movedTo(Text now, Diff since) {
        // Every code action and hover asks, mostly about a file that has not changed.
        if (since.hunks().isEmpty()) {
            return Optional.of(this);
        }
        List<Replacement> moved = replacements.stream()
                .flatMap(own -> since.follow(own.range()).map(range -> new Replacement(range, own.lines())).stream())
                .toList();
        Map<NeededImport, Integer> uses = new LinkedHashMap<>();
        imports.forEach(each -> uses.put(
                each.needed(), since.shifted(LineRange.gapBefore(each.use())).start()));
        return moved.size() == replacements.size()
                ? AnchoredImport.all(uses.keySet(), needed -> requireNonNull(uses.get(needed)), now)
                        .map(anchored -> new FilePatch(path, now, moved, anchored))
                : Optional.empty();
    }

    public String path() {
        return path;
    }

    /** The text whose lines the replacements count. */
    public Text base() {
        return base;
    }

    /** Those that were asked for. */
    public List<Replacement> replacements() {
        return replacements;
    }

    /** All that must be written: those in their order, and then the imports. */
    public List<Replacement> withImports() {
        return withImports;
    }

    List<AnchoredImport> imports() {
        return imports;
    }

    public boolean addsImports() {
        return !withImports.equals(replacements);
    }

    public FileChange change() {
        return new FileChange(path, base, applied(withImports, base));
    }

    private static Text applied(List<Replacement> all, Text base) {
        Replacement whole = Replacement.spanning(all, base);
        return base.replace(whole.range(), whole.lines());
    }

    /** Where a gap of the base is in the text that the replacements make, ahead of any insertion there. */
    private static int shifted(int gap, List<Replacement> replacements) {
        return gap
                + replacements.stream()
                        .filter(each ->
                                each.range().start() < gap && each.range().end() <= gap)
                        .mapToInt(each -> each.lines().size() - each.range().size())
                        .sum();
    }

    /** Adds an insertion or a change of one line, whose range is in the text that the others make. */
    private static void addLater(List<Replacement> all, Replacement later) {
        int shift = 0;
        for (Replacement earlier : topDown(all)) {
            int start = earlier.range().start() + shift;
            boolean sharesGap = earlier.range().isEmpty() && later.range().equals(LineRange.gapBefore(start));
            if (later.range().end() <= start && !sharesGap) {
                break;
            }
            if (later.range().end() <= start + earlier.lines().size()) {
                Text lines = new Text(earlier.lines()).replace(later.range().movedBy(-start), later.lines());
                all.set(all.indexOf(earlier), new Replacement(earlier.range(), lines.lines()));
                return;
            }
            shift += earlier.lines().size() - earlier.range().size();
        }
        all.add(new Replacement(later.range().movedBy(-shift), later.lines()));
    }

    private static List<Replacement> topDown(List<Replacement> all) {
        return all.stream().sorted(Replacement.TOP_DOWN).toList();
    }
}
