package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.syntax.python.resolve.Meaning.Library;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds modules by their names, and names for modules, from the paths of the files alone. */
public final class Modules {
    private static final List<String> ENDINGS = List.of("/__init__.py", ".py", "/__init__.pyi", ".pyi");
    private static final List<String> SOURCE_FOLDERS = List.of("src", "lib");

    private final Set<String> paths;
    private final Set<String> folders = new HashSet<>();

    /** For each name of an outermost package, the folders that hold one. */
    private final Map<String, List<String>> packageRoots = new HashMap<>();

    /** The names of the modules outside any package, which a search path that we do not know may hold. */
    private final Set<String> looseModules = new HashSet<>();

    Modules(List<String> paths) {
        this.paths = Set.copyOf(paths);
        paths.forEach(path -> folders.addAll(foldersAbove(path)));
        paths.stream()
                .filter(path -> !hasInit(parent(path)))
                .forEach(path -> looseModules.add(lastName(of(path).stem())));
        for (String folder : folders) {
            if (isPackage(folder) && foldersAbove(folder).stream().noneMatch(this::isPackage)) {
                packageRoots
                        .computeIfAbsent(lastName(folder), unused -> new ArrayList<>())
                        .add(parent(folder));
            }
        }
    }

    public static Module of(String path) {
        String stem = path.substring(0, path.lastIndexOf('.'));
        return new Module(lastName(stem).equals("__init__") ? parent(stem) : stem);
    }

    public Optional<String> pathOf(Module module) {
        return ENDINGS.stream()
                .map(ending -> module.stem().isEmpty() ? ending.substring(1) : module.stem() + ending)
                .filter(paths::contains)
                .findFirst();
    }

    public boolean exists(Module module) {
        return folders.contains(module.stem()) || pathOf(module).isPresent();
    }

    public Optional<Module> child(Module parent, String name) {
        return Optional.of(new Module(join(parent.stem(), name))).filter(this::exists);
    }

    /** The module that an import in a file names, or the first names of it. */
    public Meaning find(String from, int level, List<String> names) {
        String relative = String.join("/", names);
        if (level > 0) {
            List<String> above = foldersAbove(from);
            return level > above.size() ? Meaning.UNKNOWN : inside(above.get(level - 1), relative);
        }
        if (names.isEmpty()) {
            return Meaning.UNKNOWN;
        }
        List<String> roots = roots(from, names.get(0));
        for (String root : roots) {
            if (pathOf(new Module(join(root, names.get(0)))).isPresent()) {
                return inside(root, relative);
            }
        }
        // A folder without `__init__` is a package only if nothing else of its name is installed.
        return roots.stream()
                .map(root -> new Module(join(root, relative)))
                .filter(this::exists)
                .<Meaning>map(module -> module)
                .findFirst()
                .orElseGet(() ->
                        looseModules.contains(names.get(0)) ? Meaning.UNKNOWN : new Library(String.join(".", names)));
    }

    private Meaning inside(String folder, String relative) {
        Module module = new Module(join(folder, relative));
        return exists(module) ? module : Meaning.MISSING;
    }

    /** The absolute name by which a file reaches a module. */
    public Optional<String> absoluteName(String from, Module module) {
        List<String> above = foldersAbove(module.stem());
        // A folder inside a package is no root, even if the importing file lies in it.
        return IntStream.range(0, above.size())
                .filter(index -> above.subList(index, above.size()).stream().noneMatch(this::isPackage))
                .mapToObj(index -> namesBelow(above.get(index), module))
                .filter(names -> isSpellable(names) && find(from, 0, names).equals(module))
                .map(names -> String.join(".", names))
                .findFirst();
    }

    /** The name with leading dots; empty unless both are in one package. */
    public Optional<String> relativeName(String from, Module module) {
        List<String> above = foldersAbove(from);
        for (int index = 0; index < above.size(); index++) {
            String folder = above.get(index);
            if (folder.isEmpty() || (module.stem() + "/").startsWith(folder + "/")) {
                List<String> names = namesBelow(folder, module);
                return isSpellable(names) && above.stream().skip(index).anyMatch(this::hasInit)
                        ? Optional.of(".".repeat(index + 1) + String.join(".", names))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** The outermost package that holds a module, or else itself. */
    Module top(Module module) {
        return foldersAbove(module.stem()).stream()
                .filter(this::isPackage)
                .reduce((inner, outer) -> outer)
                .map(Module::new)
                .orElse(module);
    }

    /** Where an absolute import may look: beside a script, above a package, and in installed source folders. */
    private List<String> roots(String from, String name) {
        List<String> roots = new ArrayList<>();
        for (String folder : foldersAbove(from)) {
            if (!hasInit(folder)) {
                roots.add(folder);
                SOURCE_FOLDERS.stream()
                        .map(source -> join(folder, source))
                        .filter(source -> folders.contains(source) && !hasInit(source))
                        .forEach(roots::add);
            }
        }
        List<String> elsewhere = packageRoots.getOrDefault(name, List.of());
        if (elsewhere.size() == 1) {
            roots.addAll(elsewhere);
        }
        return roots;
    }

    private boolean isPackage(String folder) {
        return !folder.isEmpty() && hasInit(folder);
    }

    private boolean hasInit(String folder) {
        return paths.contains(join(folder, "__init__.py")) || paths.contains(join(folder, "__init__.pyi"));
    }

    private static List<String> namesBelow(String folder, Module module) {
        String rest = module.stem().substring(folder.length());
        return Stream.of(rest.split("/")).filter(name -> !name.isEmpty()).toList();
    }

    private static boolean isSpellable(List<String> names) {
        return names.stream().allMatch(name -> name.matches("[\\p{L}_][\\p{L}\\p{N}_]*"));
    }

    /** From the closest to the project's own, which is empty. */
    static List<String> foldersAbove(String path) {
        List<String> all = new ArrayList<>();
        for (String rest = path; !rest.isEmpty(); rest = parent(rest)) {
            all.add(parent(rest));
        }
        return all;
    }

    static String join(String folder, String name) {
        return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
