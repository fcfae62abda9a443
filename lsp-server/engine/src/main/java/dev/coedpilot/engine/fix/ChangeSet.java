package dev.coedpilot.engine.fix;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
                replacements.isEmpty()
                        ? List.of()
                        : List.of(
                                FilePatch.of(path, base, replacements, Set.of()).orElseThrow()));
    }

    /** @param base the text for which the option was written */
    public static ChangeSet of(Place place, Text base, Option option) {
        List<Replacement> own = List.of(new Replacement(place.range(), option.lines()));
        return new ChangeSet(List.of(FilePatch.of(place.path(), base, own, new LinkedHashSet<>(option.imports()))
                .orElseThrow()));
    }

    /** Merges fixes. Where two collide, the earlier stays, and nothing of the later one is taken. */
    public static final class Builder {
        private final Map<String, FilePatch> byPath = new LinkedHashMap<>();

        /** Tells whether it was taken. */
        public boolean add(ChangeSet fix) {
            List<FilePatch> merged = new ArrayList<>();
            for (FilePatch patch : fix.files) {
                FilePatch earlier = byPath.get(patch.path());
                Optional<FilePatch> both = earlier == null ? Optional.of(patch) : earlier.plus(patch);
                if (both.isEmpty()) {
                    return false;
                }
                merged.add(both.get());
            }
            merged.forEach(patch -> byPath.put(patch.path(), patch));
            return true;
        }

        public ChangeSet build() {
            return new ChangeSet(List.copyOf(byPath.values()));
        }
    }
}
