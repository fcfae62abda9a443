package dev.coedpilot.engine.workspace;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * The files in which places are looked for.
 *
 * @param paths empty for the whole project
 */
public record Scope(Optional<Set<String>> paths) {
    public static final Scope PROJECT = new Scope(Optional.empty());

    public static Scope only(Collection<String> paths) {
        return new Scope(Optional.of(Set.copyOf(paths)));
    }

    public boolean isWholeProject() {
        return paths.isEmpty();
    }

    public boolean contains(String path) {
        return paths.map(some -> some.contains(path)).orElse(true);
    }
}
