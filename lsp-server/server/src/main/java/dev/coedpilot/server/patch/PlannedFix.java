package dev.coedpilot.server.patch;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Changes in one file that are written, or taken back, only together.
 *
 * @param places how many listed places it stands for; {@code place} is the first
 */
public record PlannedFix(Place place, int places, boolean isKnown, ChangeSet changes) {
    /**
     * Cuts a change into the fixes that it was made of. Where those do not add up to a file's new text, as when one
     * fix led to another, the file is one fix.
     */
    public static List<PlannedFix> split(ChangeSet whole, List<PlannedFix> parts) {
        Map<String, List<PlannedFix>> byPath = parts.stream().collect(Collectors.groupingBy(part -> part.place.path()));
        return whole.files().stream()
                .flatMap(patch -> split(patch, byPath.getOrDefault(patch.path(), List.of())).stream())
                .toList();
    }

    private static List<PlannedFix> split(FilePatch whole, List<PlannedFix> parts) {
        ChangeSet.Builder merged = new ChangeSet.Builder();
        boolean addsUp = parts.stream().allMatch(part -> part.isFor(whole.base()) && merged.add(part.changes))
                && merged.build().files().stream()
                        .map(FilePatch::change)
                        .toList()
                        .equals(List.of(whole.change()));
        return addsUp
                ? parts
                : List.of(new PlannedFix(
                        new Place(whole.path(), whole.replacements().get(0).range()),
                        Math.max(parts.size(), 1),
                        parts.stream().allMatch(PlannedFix::isKnown),
                        new ChangeSet(List.of(whole))));
    }

    private boolean isFor(Text base) {
        return changes.files().stream().allMatch(patch -> patch.base().equals(base));
    }
}
