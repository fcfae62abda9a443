package dev.coedpilot.server.lsp;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The workspace's folders, and the conversion between URIs and the engine's paths. A file's path is its real absolute
 * one, so that all spellings of its URI, and all links to it, name one file. Any other URI is its own path.
 */
final class Roots {
    /** From each real folder to the same as the client spells it. */
    private final Map<Path, Path> folders = new LinkedHashMap<>();

    Roots(List<String> uris) {
        uris.forEach(uri -> fileOf(uri).ifPresent(folder -> folders.put(real(folder), folder)));
    }

    Set<Path> folders() {
        return Collections.unmodifiableSet(folders.keySet());
    }

    static String pathOf(String uri) {
        return fileOf(uri).map(file -> pathOf(real(file))).orElse(uri);
    }

    static String pathOf(Path file) {
        return file.toString().replace(File.separatorChar, '/');
    }

    /** False for what editors show under schemes of their own, such as an old revision or a decompiled class. */
    static boolean isEditable(String path) {
        return path.startsWith("untitled:") || new File(path).isAbsolute();
    }

    /** The file that an engine's path names, if it is in the workspace. */
    Optional<Path> fileInside(String path) {
        try {
            return Optional.of(Path.of(path))
                    .filter(file -> folders.keySet().stream().anyMatch(file::startsWith));
        } catch (InvalidPathException notAFile) {
            return Optional.empty();
        }
    }

    /** Spelled from the client's own folder, so that it recognises the file. */
    String uriOf(String path) {
        return fileInside(path)
                .flatMap(file -> folders.entrySet().stream()
                        .filter(folder -> file.startsWith(folder.getKey()))
                        .findFirst()
                        .map(folder -> folder.getValue()
                                .resolve(folder.getKey().relativize(file))
                                .toUri()
                                .toString()))
                .orElse(path);
    }

    private static Optional<Path> fileOf(String uri) {
        try {
            // Some clients leave spaces, brackets and accents as they are.
            URI parsed = new URI(uri.replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"));
            return "file".equalsIgnoreCase(parsed.getScheme())
                    ? Optional.of(Path.of(URI.create(parsed.toASCIIString())).normalize())
                    : Optional.empty();
        } catch (URISyntaxException | IllegalArgumentException notAFile) {
            return Optional.empty();
        }
    }

    /** A file that is not saved yet is in its folder's real place. */
    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException missing) {
            Path folder = file.getParent();
            return folder == null ? file : real(folder).resolve(file.getFileName());
        }
    }
}
