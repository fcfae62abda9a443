package dev.coedpilot.engine.fix;

import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.pattern.NeededImport;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The part of a {@link ChangeSet} that is in one file. */
public final class FilePatch {
    private final String path;
    private final Text base;
    private final List<Replacement> replacements;
    private final Set<NeededImport> imports;
    private final List<Replacement> withImports;

    private FilePatch(
            String path,
            Text base,
            List<Replacement> replacements,
            Set<NeededImport> imports,
            List<Replacement> withImports) {
        this.path = path;
        this.base = base;
        this.replacements = List.copyOf(replacements);
        this.imports = imports;
        this.withImports = List.copyOf(withImports);
    }

    /**
     * Imports are placed in the text that the replacements make, so they never collide with those or with each other,
     * and one is left out if a replacement does its work. Empty if one has no place there.
     */
    static Optional<FilePatch> of(String path, Text base, List<Replacement> replacements, Set<NeededImport> imports) {
        List<Replacement> all = new ArrayList<>(replacements);
        for (NeededImport needed : imports) {
            Text text = applied(all, base);
            if (!needed.isMetIn(text)) {
                Optional<Replacement> placed = needed.placeIn(text, firstUse(needed.name(), all));
                if (placed.isEmpty()) {
                    return Optional.empty();
                }
                addLater(all, placed.get());
            }
        }
        return Optional.of(new FilePatch(path, base, replacements, imports, all));
    }

    /** Empty if they collide. A replacement that both have is made once. */
    Optional<FilePatch> plus(FilePatch other) {
        if (!base.equals(other.base)) {
            throw new IllegalArgumentException("two patches are for different texts of " + path);
        }
        List<Replacement> more = other.replacements.stream()
                .filter(next -> !replacements.contains(next))
                .toList();
        if (more.stream().anyMatch(next -> replacements.stream().anyMatch(own -> collide(own, next)))) {
            return Optional.empty();
        }
        Set<NeededImport> both = new LinkedHashSet<>(imports);
        both.addAll(other.imports);
        return of(
                path, base, Stream.concat(replacements.stream(), more.stream()).toList(), both);
    }

    /**
     * They share a line, or one inserts between the other's lines. Insertions at one gap go together, in their order.
     */
    private static boolean collide(Replacement one, Replacement other) {
        return one.range().collidesWith(other.range())
                && !(one.range().isEmpty() && other.range().isEmpty());
    }

    /**
     * The same change for a later text of the file; empty if lines that it replaces have changed.
     *
     * @param since from its base to that text
     */
    public Optional<FilePatch> movedTo(Text now, Diff since) {
        List<Replacement> moved = replacements.stream()
                .flatMap(own -> since.follow(own.range()).map(range -> new Replacement(range, own.lines())).stream())
                .toList();
        return moved.size() == replacements.size() ? of(path, now, moved, imports) : Optional.empty();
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

    /** Where the first replacement with the name starts, in the text that they all make. */
    private static int firstUse(String name, List<Replacement> all) {
        int shift = 0;
        for (Replacement next : topDown(all)) {
            if (Names.in(next.lines()).contains(name)) {
                return next.range().start() + shift;
            }
            shift += next.lines().size() - next.range().size();
        }
        throw new IllegalArgumentException("no replacement uses the imported name " + name);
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
