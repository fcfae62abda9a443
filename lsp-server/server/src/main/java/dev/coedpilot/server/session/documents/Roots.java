package dev.coedpilot.server.session.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The workspace's folders, and the conversion between URIs and the engine's paths. A file's path is its real absolute
 * one, so that all spellings of its URI, and all links to it, name one file. Any other URI is its own path.
 */
public final class Roots {
    private static final Pattern DRIVE = Pattern.compile("^file:/*([a-zA-Z])(?::|%3A)", Pattern.CASE_INSENSITIVE);

    /** From each real folder to the same as the client spells it. */
    private volatile Map<Path, Path> folders = Map.of();

    private volatile Map<Path, Charset> charsets = Map.of();

    public Roots(List<String> uris) {
        change(uris, List.of());
    }

    public void change(List<String> added, List<String> removed) {
        Map<Path, Path> next = new LinkedHashMap<>(folders);
        removed.forEach(uri -> fileOf(uri).ifPresent(next.values()::remove));
        added.forEach(uri -> fileOf(uri).ifPresent(folder -> next.put(real(folder), folder)));
        folders = next;
    }

    public Set<Path> folders() {
        return Collections.unmodifiableSet(folders.keySet());
    }

    /** Sets the charset in which each folder is scanned, so that its files read alike one by one. */
    public void decodeAs(Map<Path, Charset> byFolder) {
        charsets = new LinkedHashMap<>(byFolder);
    }

    /** Where folders lie in each other, the last one counts. */
    public Charset charsetOf(Path file) {
        return charsets.entrySet().stream()
                .filter(folder -> file.startsWith(folder.getKey()))
                .map(Map.Entry::getValue)
                .reduce(UTF_8, (earlier, later) -> later);
    }

    public static String pathOf(String uri) {
        return fileOf(uri).map(file -> pathOf(real(file))).orElse(uri);
    }

    public static String pathOf(Path file) {
        return file.toString().replace(File.separatorChar, '/');
    }

    /** False for what editors show under schemes of their own, such as an old revision or a decompiled class. */
    public static boolean isEditable(String path) {
        return path.startsWith("untitled:")
                || path.startsWith("file:")
                || file(path).isPresent();
    }

    /** The file that an engine's path names, if it names one. */
    public static Optional<Path> file(String path) {
        try {
            return Optional.of(Path.of(path)).filter(Path::isAbsolute);
        } catch (InvalidPathException notAFile) {
            return Optional.empty();
        }
    }

    /** The same, if it is in the workspace. */
    public Optional<Path> fileInside(String path) {
        return file(path).filter(file -> folders.keySet().stream().anyMatch(file::startsWith));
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
                .or(() -> file(path).map(file -> file.toUri().toString()))
                .orElse(path);
    }

    private static Optional<Path> fileOf(String uri) {
        try {
            // Some clients leave spaces, brackets and accents as they are.
            URI parsed = new URI(
                    withPlainDrive(uri).replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"));
            return "file".equalsIgnoreCase(parsed.getScheme())
                    ? Optional.of(Path.of(URI.create(parsed.toASCIIString())).normalize())
                    : Optional.empty();
        } catch (URISyntaxException | IllegalArgumentException notAFile) {
            return Optional.empty();
        }
    }

    /** Windows clients differ in the drive's case, its colon and the slashes. */
    private static String withPlainDrive(String uri) {
        Matcher drive = DRIVE.matcher(uri);
        return drive.find()
                ? "file:///" + drive.group(1).toUpperCase(Locale.ROOT) + ":"
                        + uri.substring(drive.end()).replaceAll("\\\\|%5[cC]", "/")
                : uri;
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
