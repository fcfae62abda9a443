package dev.coedpilot.engine.fix;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Changes to any number of files, to be made all together or not at all.
 *
 * @param files one for each path, in the order in which they were first changed
 */
public record ChangeSet(List<FilePatch> files) {
    public ChangeSet {
        files = List.copyOf(files);
    }

    /** @param replacements none of which collide */
    public static ChangeSet of(String path, Text base, List<Replacement> replacements) {
        return new ChangeSet(
                replacements.isEmpty() ? List.of() : List.of(new FilePatch(path, base, replacements, List.of())));
    }

    /** What turns one text of a file into another. */
    public static ChangeSet between(String path, Text base, Text text) {
        return of(
                path,
                base,
                Diff.between(base, text).hunks().stream()
                        .map(hunk -> new Replacement(hunk.before(), text.lines(hunk.after())))
                        .toList());
    }

    /**
     * Empty if the text has no place for one of the option's imports, and so is not the one that it was written for.
     */
    public static Optional<ChangeSet> of(Place place, Text base, Option option) {
        return AnchoredImport.all(option.imports(), needed -> place.range().start(), base)
                .map(imports -> new ChangeSet(List.of(new FilePatch(
                        place.path(), base, List.of(new Replacement(place.range(), option.lines())), imports))));
    }

    /** Merges fixes. Where two collide, the earlier stays, and nothing of the later one is taken. */
    public static final class Builder {
        private final Map<String, PatchMerge> byPath = new LinkedHashMap<>();

        /** Tells whether it was taken. */
        public boolean add(ChangeSet fix) {
            if (!accepts(fix)) {
                return false;
            }
            fix.files.forEach(patch -> byPath.computeIfAbsent(patch.path(), path -> new PatchMerge(path, patch.base()))
                    .add(patch));
            return true;
        }

        public boolean accepts(ChangeSet fix) {
            return fix.files.stream().noneMatch(this::collides);
        }

        private boolean collides(FilePatch patch) {
            PatchMerge earlier = byPath.get(patch.path());
            return earlier != null && earlier.collidesWith(patch);
        }

        public ChangeSet build() {
            return new ChangeSet(byPath.values().stream().map(PatchMerge::build).toList());
        }
    }
}
