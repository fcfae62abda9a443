package dev.coedpilot.engine.workspace.natives;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A folder into which native libraries are unpacked, by any number of processes at once. A damaged library would kill
 * the process that loads it, so each is checked first.
 */
public record LibraryCache(Path root) {
    private static final Logger LOG = LoggerFactory.getLogger(LibraryCache.class);
    private static final Duration LONGEST_UNPACKING = Duration.ofDays(1);

    /** How far a file that is there already is checked. */
    public enum Check {
        /** Its size, and its bytes only if it has been written since they were last checked. */
        QUICK,
        FULL
    }

    /**
     * Unpacks those that are missing or damaged, and removes what killed runs have left.
     *
     * @param libraries by their files under the root. These appear in the map's order, once all are written.
     */
    public void provide(Map<Path, PackedLibrary> libraries, Check check) throws IOException {
        Draft.removeAbandoned(root);
        Map<Path, Draft> drafts = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, PackedLibrary> library : libraries.entrySet()) {
                if (!isWhole(library.getKey(), library.getValue(), check)) {
                    Draft draft = new Draft(root);
                    drafts.put(library.getKey(), draft);
                    draft.write(library.getValue());
                }
            }
            for (Map.Entry<Path, PackedLibrary> library : libraries.entrySet()) {
                Draft draft = drafts.get(library.getKey());
                if (draft != null) {
                    replace(library.getKey(), draft, library.getValue());
                }
            }
        } finally {
            drafts.values().forEach(Draft::close);
        }
    }

    /** Whether it was last written so long ago that nobody is still unpacking it. */
    public static boolean isStale(Path file) {
        return file.toFile().lastModified() < System.currentTimeMillis() - LONGEST_UNPACKING.toMillis();
    }

    private static boolean isWhole(Path file, PackedLibrary library, Check check) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) != library.size()) {
            return false;
        }
        if (check == Check.QUICK && Files.getLastModifiedTime(file).equals(library.time())) {
            return true;
        }
        boolean isWhole = library.hasTheBytesOf(file);
        if (isWhole) {
            markChecked(file, library);
        }
        return isWhole;
    }

    /** By a rename, so that a process that has loaded the old file keeps it. */
    private static void replace(Path file, Draft draft, PackedLibrary library) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        try {
            Files.move(draft.file(), file, ATOMIC_MOVE);
            markChecked(file, library);
        } catch (IOException e) {
            // Windows does not replace what another process has just unpacked and loaded.
            if (!isWhole(file, library, Check.FULL)) {
                throw e;
            }
        }
    }

    /** It gets the time that it has in the jar, which any later write changes. */
    private static void markChecked(Path file, PackedLibrary library) {
        try {
            Files.setLastModifiedTime(file, library.time());
        } catch (IOException e) {
            LOG.debug("{} is read-only, so it will be checked in full again", file, e);
        }
    }
}
