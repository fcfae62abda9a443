package dev.coedpilot.server.patch;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that is to be written to a working tree.
 *
 * @param fixes none of which collide
 * @param newPaths of the files that are renamed afterwards
 */
public record Plan(List<PlannedFix> fixes, Map<String, String> newPaths) {
    public static final Plan NOTHING = new Plan(List.of(), Map.of());

    public Plan {
        fixes = List.copyOf(fixes);
        newPaths = Collections.unmodifiableMap(new TreeMap<>(newPaths));
    }

    public boolean isEmpty() {
        return fixes.isEmpty() && newPaths.isEmpty();
    }

    public ChangeSet changes() {
        ChangeSet.Builder all = new ChangeSet.Builder();
        fixes.forEach(fix -> all.add(fix.changes()));
        return all.build();
    }

    public Plan without(Set<PlannedFix> some) {
        return new Plan(fixes.stream().filter(fix -> !some.contains(fix)).toList(), newPaths);
    }

    public String newPathOf(String path) {
        return newPaths.getOrDefault(path, path);
    }

    public Snapshot appliedTo(Snapshot project) {
        Map<String, Text> texts = new LinkedHashMap<>(project.files());
        changes()
                .files()
                .forEach(patch -> texts.put(patch.path(), patch.change().after()));
        newPaths.forEach((path, newPath) -> texts.put(newPath, requireNonNull(texts.remove(path))));
        return new Snapshot(texts);
    }
}
