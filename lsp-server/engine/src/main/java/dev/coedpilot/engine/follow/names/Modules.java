package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from paths alone which of the project's files an import means. */
record Modules(Codebase project) {
    private static final Pattern ENDING = Pattern.compile("(?:(?:^|/)(?:index|__init__))?(?:\\.d)?\\.\\w+$");

    /** One file, or all of a Go package with its namesake first. None for a library. */
    List<String> pathsOf(String module, Code code) {
        return pathsOf(module, FileName.folder(code.path()), code);
    }

    /** @param folder where the import stands */
    List<String> pathsOf(String module, String folder, Code code) {
        boolean isRelative = module.startsWith(".");
        Stream<String> paths = project.paths(code.file().language()).stream();
        return switch (code.dialect()) {
            case GO -> goModule().map(root -> inGoPackage(paths, module, root)).orElse(List.of());
            case SCRIPT ->
                isRelative ? withStem(paths, joined(folder, module.replaceFirst("\\.[cm]?[jt]sx?$", ""))) : List.of();
            case PYTHON, JAVA -> {
                String name = module.replaceFirst("^\\.+", "");
                String up = "../".repeat(Math.max(module.length() - name.length() - 1, 0));
                String stem = joined(isRelative ? folder : "", up + name.replace('.', '/'));
                yield isRelative ? withStem(paths, stem) : withStem(paths, stem, "src/" + stem);
            }
        };
    }

    private static List<String> inGoPackage(Stream<String> paths, String module, String root) {
        String name = FileName.of(module).name();
        return paths.filter(
                        path -> (module + "/").equals(root + "/" + FileName.folder(path)) && !path.endsWith("_test.go"))
                .sorted(Comparator.comparing(path -> !FileName.of(path).stem().equals(name)))
                .toList();
    }

    private static List<String> withStem(Stream<String> paths, String... stems) {
        return paths.filter(path -> path.contains(stems[0])
                        && List.of(stems).contains(ENDING.matcher(path).replaceFirst("")))
                .toList();
    }

    /** The path of the Go module at the project's top. */
    Optional<String> goModule() {
        return project.snapshot().find("go.mod").stream()
                .flatMap(text -> text.lines().stream())
                .filter(line -> line.startsWith("module "))
                .findFirst()
                .map(line -> line.substring("module ".length()).strip());
    }

    /** Whether a Python module is in a package at the project's top. */
    boolean isOwn(String module) {
        String start = module.split("\\.", -1)[0] + "/__init__.py";
        return Stream.of(start, "src/" + start).anyMatch(project.snapshot().files()::containsKey);
    }

    static String submodule(String module, String name) {
        return module + (module.endsWith(".") ? "" : ".") + name;
    }

    private static String joined(String folder, String relative) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (folder + relative).split("/", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }
}
