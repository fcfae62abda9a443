package dev.coedpilot.syntax.java.ecj;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the project's top-level types by their declared packages and names, whatever their files are called. */
public final class TypeIndex {
    private static final Pattern DOMAIN = Pattern.compile("com|org|net|edu|gov|dev|[a-z]{2}|javax?|jakarta");

    private final Codebase codebase;
    private final Map<String, String> packages = new HashMap<>();
    private final Map<String, List<String>> paths = new HashMap<>();
    private final Set<String> prefixes = new HashSet<>();
    private final Map<String, Map<String, List<String>>> types = new HashMap<>();

    TypeIndex(Language language, Codebase codebase) {
        this.codebase = codebase;
        for (String path : codebase.paths(language)) {
            String name = Outline.packageOf(codebase.snapshot().text(path));
            packages.put(path, name);
            paths.computeIfAbsent(name, unused -> new ArrayList<>()).add(path);
        }
        paths.keySet().forEach(name -> prefixes.addAll(prefixesOf(name)));
    }

    /** A dotted name and those that it starts with. */
    static List<String> prefixesOf(String name) {
        List<String> all = new ArrayList<>();
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            all.add(name.substring(0, end));
        }
        return all;
    }

    public String packageOf(String path) {
        return packages.getOrDefault(path, "");
    }

    public Set<String> packages() {
        return paths.keySet();
    }

    public List<String> pathsIn(String packageName) {
        return paths.getOrDefault(packageName, List.of());
    }

    /** Whether some file is in it or below it. */
    boolean isPackage(String name) {
        return prefixes.contains(name);
    }

    /** Whether no library would supply it. Below a domain, such as {@code com.example}, others publish too. */
    public boolean isOwn(String packageName) {
        List<String> around = prefixesOf(packageName);
        if (around.isEmpty() || around.stream().anyMatch(paths::containsKey)) {
            return true;
        }
        String first = around.get(around.size() - 1);
        return prefixes.contains(first) && !DOMAIN.matcher(first).matches();
    }

    /** Of several files that declare it, the one whose path shares most with another. */
    public Optional<String> find(String packageName, String name, String near) {
        return typesIn(packageName).getOrDefault(name, List.of()).stream()
                .max(Comparator.comparingInt(path -> sharedFolders(path, near)));
    }

    /** The source folder of a file, if its folders spell its package. */
    public Optional<String> rootOf(String path) {
        String folder = FileName.folder(path);
        String tail = packageOf(path).isEmpty() ? "" : packageOf(path).replace('.', '/') + "/";
        return ("/" + folder).endsWith("/" + tail)
                ? Optional.of(folder.substring(0, folder.length() - tail.length()))
                : Optional.empty();
    }

    /**
     * The path from which a file sees the project, which it shares with the others of its source folder. A file that
     * declares a type a second time there must see its own.
     */
    String viewpointOf(String path) {
        String packageName = packageOf(path);
        String root = rootOf(path).orElse(FileName.folder(path));
        boolean isFound = Outline.typesOf(codebase.snapshot().text(path)).stream()
                .allMatch(name -> find(packageName, name, root).equals(Optional.of(path)));
        return isFound ? root : path;
    }

    private Map<String, List<String>> typesIn(String packageName) {
        return types.computeIfAbsent(packageName, unused -> {
            Map<String, List<String>> found = new HashMap<>();
            for (String path : pathsIn(packageName)) {
                Outline.typesOf(codebase.snapshot().text(path))
                        .forEach(name -> found.computeIfAbsent(name, absent -> new ArrayList<>())
                                .add(path));
            }
            return found;
        });
    }

    private static int sharedFolders(String path, String other) {
        int shared = Arrays.mismatch(path.split("/", -1), other.split("/", -1));
        return shared < 0 ? Integer.MAX_VALUE : shared;
    }
}
