package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.index.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The names that a change takes out and those that it brings in. */
public record NameChange(Set<String> removed, Set<String> added) {
    public static NameChange between(List<String> before, List<String> after) {
        return new NameChange(Names.onlyIn(before, after), Names.onlyIn(after, before));
    }

    public boolean isEmpty() {
        return removed.isEmpty() && added.isEmpty();
    }

    NameChange reversed() {
        return new NameChange(added, removed);
    }

    /** The same change, had it taken out none but these names. */
    NameChange removingOnly(Set<String> names) {
        return new NameChange(removed.stream().filter(names::contains).collect(Collectors.toSet()), added);
    }
}
