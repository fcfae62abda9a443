package dev.coedpilot.syntax.treesitter;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coedpilot.engine.syntax.ParserUnavailableException;
import dev.coedpilot.engine.workspace.natives.LibraryCache;
import dev.coedpilot.engine.workspace.natives.PackedLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipException;
import org.treesitter.utils.NativeUtils;

/**
 * Loads tree-sitter's libraries from a cache. Left to itself, the binding would unpack them into the temporary folder at
 * every start, and leave them there after a kill.
 */
final class NativeLibraries {
    /** Names the folder in which the binding looks for a library first. */
    private static final String FOLDER_PROPERTY = "tree-sitter-lib";

    private final String cache;

    NativeLibraries(String cache) {
        this.cache = cache;
    }

    static NativeLibraries ofUser() {
        return new NativeLibraries(Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .filter(folder -> new File(folder).isAbsolute())
                .orElse(System.getProperty("user.home") + "/.cache"));
    }

    /** @param loss what a failure means, which starts its message */
    void load(String name, String loss) {
        Optional<String> resource = platformFile(name);
        if (resource.isEmpty()) {
            throw new ParserUnavailableException(loss + ", as tree-sitter has no library for "
                    + System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
        }
        try {
            Path folder = unpack(name, resource.get());
            // The property is for one library at a time.
            synchronized (NativeLibraries.class) {
                System.setProperty(FOLDER_PROPERTY, folder.toString());
                NativeUtils.loadLib("lib/" + name);
            }
        } catch (ZipException e) {
            throw new ParserUnavailableException(loss + ", as " + e.getMessage() + "; install CoEdPilot again", e);
        } catch (IOException | InvalidPathException e) {
            throw new ParserUnavailableException(
                    loss + ", as " + name + " cannot be unpacked (" + e + ")" + remedy(), e);
        } catch (UnsatisfiedLinkError e) {
            throw new ParserUnavailableException(
                    loss + ", as " + name + " does not load (" + e.getMessage() + ")" + remedy(), e);
        }
    }

    /** As the binding names it. */
    static Optional<String> platformFile(String name) {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
        String rest = system.contains("windows")
                ? "windows-" + name + ".dll"
                : system.contains("mac") ? "macos-" + name + ".dylib" : system + "-gnu-" + name + ".so";
        return Optional.of("lib/" + processor + "-" + rest)
                .filter(file -> NativeUtils.class.getResource("/" + file) != null);
    }

    /** The folder that then holds the resource. It is named by the checksum, so that releases do not share a file. */
    Path unpack(String name, String resource) throws IOException {
        PackedLibrary library =
                PackedLibrary.find(resource).orElseThrow(() -> new IOException(resource + " is in no jar"));
        Path root = Path.of(cache, "coedpilot", "parsers");
        if (!root.isAbsolute()) {
            // For a user without an account Java gives "?", which would lie in the project.
            throw new IOException("there is no home folder");
        }
        Path folder = root.resolve(name + "-" + HexFormat.of().toHexDigits((int) library.checksum()));
        // A parser is small enough to be read at every start.
        new LibraryCache(root).provide(Map.of(folder.resolve(resource), library), LibraryCache.Check.FULL);
        return folder;
    }

    /** On Windows, Java loads no library from a path that the system's code page cannot spell. */
    private String remedy() {
        return "; set XDG_CACHE_HOME to a folder that is writable and may hold programs"
                + (US_ASCII.newEncoder().canEncode(cache) ? "" : ", and whose path is plain ASCII");
    }
}
