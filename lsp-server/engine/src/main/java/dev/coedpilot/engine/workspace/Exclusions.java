package dev.coedpilot.engine.workspace;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;

/** The files that the user wants left out, in the patterns of {@code .gitignore}. */
public final class Exclusions {
    public static final Exclusions NONE = new Exclusions(List.of());

    private final List<IgnoreNode> lists;
    private final Set<String> paths;

    /** A {@code !} pattern counts only in its own list, so a project cannot let in what the user keeps out. */
    public Exclusions(List<List<String>> patterns) {
        this(
                patterns.stream()
                        .map(list -> new IgnoreNode(
                                list.stream().map(FastIgnoreRule::new).toList()))
                        .toList(),
                Set.of());
    }

    private Exclusions(List<IgnoreNode> lists, Set<String> paths) {
        this.lists = lists;
        this.paths = paths;
    }

    /** The same patterns, and exactly these files and folders. */
    public Exclusions and(Collection<String> exactPaths) {
        return new Exclusions(lists, Set.copyOf(exactPaths));
    }

    /** Whether the file, or a folder on the way to it, is excluded. */
    public boolean cover(String path) {
        return matches(path, false)
                || IntStream.range(1, path.length())
                        .anyMatch(end -> path.charAt(end) == '/' && matches(path.substring(0, end), true));
    }

    boolean matches(String path, boolean isFolder) {
        return paths.contains(path)
                || lists.stream().anyMatch(list -> Boolean.TRUE.equals(list.checkIgnored(path, isFolder)));
    }
}
