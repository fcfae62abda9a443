package dev.coedpilot.server.patch;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes changes so that each file is at all times either its old self or its new self. */
public final class PatchWriter {
    private static final Logger LOG = LoggerFactory.getLogger(PatchWriter.class);

    private PatchWriter() {}

    /** One file as it is, and as it is to be. */
    record StoredFile(String path, FileContent before, FileContent after) {}

    public static void write(ChangeSet changes, WorkingFiles files) {
        write(
                files.top(),
                changes.files().stream()
                        .map(patch -> {
                            FileContent before = files.read(patch);
                            return new StoredFile(patch.path(), before, before.replace(patch.withImports()));
                        })
                        .toList());
    }

    /** Every new file is written and checked before any takes an old one's place, so a failure usually changes nothing. */
    static void write(Path top, List<StoredFile> all) {
        Map<StoredFile, Path> staged = new LinkedHashMap<>();
        List<String> written = new ArrayList<>();
        try {
            for (StoredFile stored : all) {
                Path file = top.resolve(stored.path());
                if (!Files.isWritable(file)) {
                    throw new AccessDeniedException(file.toString());
                }
                Path copy = Files.createTempFile(file.getParent(), ".coedpilot-", ".tmp");
                staged.put(stored, copy);
                stage(file, copy, stored.after().bytes());
            }
            for (StoredFile stored : all) {
                if (!Arrays.equals(
                        Files.readAllBytes(top.resolve(stored.path())),
                        stored.before().bytes())) {
                    throw new BadInputException(
                            stored.path() + " changed while the suggestions were made; nothing was written");
                }
            }
            for (Map.Entry<StoredFile, Path> copy : staged.entrySet()) {
                Files.move(copy.getValue(), top.resolve(copy.getKey().path()), StandardCopyOption.ATOMIC_MOVE);
                written.add(copy.getKey().path());
            }
        } catch (IOException e) {
            String cause =
                    e instanceof AccessDeniedException ? "no permission to write " + e.getMessage() : e.getMessage();
            String outcome =
                    written.isEmpty() ? "nothing was written" : "written so far: " + String.join(", ", written);
            throw new BadInputException("cannot apply the suggestions: " + cause + "; " + outcome, e);
        } finally {
            staged.values().forEach(PatchWriter::discard);
        }
    }

    /** Starting from a copy brings along the file's mode and, as far as the system allows, its owner. */
    private static void stage(Path file, Path copy, byte[] bytes) throws IOException {
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        Files.write(copy, bytes);
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    private static void discard(Path copy) {
        try {
            Files.deleteIfExists(copy);
        } catch (IOException e) {
            LOG.warn("Cannot remove {}: {}", copy, e.toString());
        }
    }
}
