package dev.coedpilot.syntax.treesitter;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.coedpilot.engine.syntax.ParserUnavailableException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import org.treesitter.utils.NativeUtils;

/**
 * Loads tree-sitter's libraries from a cache. Left to itself, the binding would unpack them into the temporary folder at
 * every start, and leave them there after a kill.
 */
final class NativeLibraries {
    /** Names the folder in which the binding looks for a library first. */
    private static final String FOLDER_PROPERTY = "tree-sitter-lib";

    private static final String REMEDY = "; set XDG_CACHE_HOME to a folder that is writable and may hold programs";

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
        } catch (IOException | InvalidPathException e) {
            throw new ParserUnavailableException(loss + ", as " + name + " cannot be unpacked (" + e + ")" + REMEDY, e);
        } catch (UnsatisfiedLinkError e) {
            throw new ParserUnavailableException(
                    loss + ", as " + name + " does not load (" + e.getMessage() + ")" + REMEDY, e);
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
        byte[] bytes;
        try (InputStream in = NativeUtils.class.getResourceAsStream("/" + resource)) {
            bytes = in.readAllBytes();
        }
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        Path folder = Path.of(
                cache, "coedpilot", "parsers", name + "-" + HexFormat.of().toHexDigits((int) checksum.getValue()));
        if (!folder.isAbsolute()) {
            // For a user without an account Java gives "?", which would lie in the project.
            throw new IOException("there is no home folder");
        }
        Path file = folder.resolve(resource);
        // A file that was cut short would kill the process when it is loaded.
        if (!holds(file, bytes)) {
            replace(file, bytes, Files.createDirectories(folder.resolve("lib")));
        }
        return folder;
    }

    private static boolean holds(Path file, byte[] bytes) throws IOException {
        return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), bytes);
    }

    private static void replace(Path file, byte[] bytes, Path folder) throws IOException {
        Path draft = Files.createTempFile(folder, null, ".part");
        try {
            Files.move(Files.write(draft, bytes), file, ATOMIC_MOVE);
        } catch (IOException e) {
            // Windows does not replace what another process has just unpacked and loaded.
            if (!holds(file, bytes)) {
                throw e;
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
