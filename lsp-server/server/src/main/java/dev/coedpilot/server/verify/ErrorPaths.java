package dev.coedpilot.server.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.Snapshot;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the project's files among the paths that a build prints, which are absolute or start at one of its modules. */
final class ErrorPaths {
    private final BuildCommand build;
    private final Snapshot project;
    private final Map<FileName, List<String>> byName;

    private ErrorPaths(BuildCommand build, Snapshot project) {
        this.build = build;
        this.project = project;
        byName = project.files().keySet().stream().collect(Collectors.groupingBy(FileName::of));
    }

    /** An error keeps its printed path if that fits no file of the project, or several. */
    static List<CompilerError> within(Snapshot project, BuildCommand build, List<CompilerError> printed) {
        ErrorPaths paths = new ErrorPaths(build, project);
        return printed.stream()
                .map(error -> new CompilerError(paths.find(error).orElse(error.path()), error.line(), error.message()))
                .distinct()
                .toList();
    }

    private Optional<String> find(CompilerError error) {
        try {
            String printed = withoutScheme(error.path()).replace('\\', '/');
            Path file = build.workingFolder().resolve(printed);
            if (Files.exists(file)) {
                String path = build.folder()
                        .toRealPath()
                        .relativize(file.toRealPath())
                        .toString();
                return Optional.of(path.replace(File.separatorChar, '/'));
            }
            return Path.of(printed).isAbsolute() ? Optional.empty() : byEnd(printed, error.line());
        } catch (IOException | IllegalArgumentException noPathHere) {
            return Optional.empty();
        }
    }

    private static String withoutScheme(String path) {
        return path.startsWith("file:")
                ? URLDecoder.decode(
                        path.replaceFirst("^file:(/+(?=[A-Za-z]:)|//)?", "").replace("+", "%2B"), UTF_8)
                : path;
    }

    private Optional<String> byEnd(String printed, int line) {
        String end = "/" + printed.replaceFirst("^(\\.\\.?/)+", "");
        List<String> fitting = byName.getOrDefault(FileName.of(end), List.of()).stream()
                .filter(path ->
                        ("/" + path).endsWith(end) && line < project.text(path).size())
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }
}
