package dev.coedpilot.server.patch;

import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.StagedCopy;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes all files or none, and so that each is at all times either its old self or its new self. */
public final class PatchWriter {
    private static final Logger LOG = LoggerFactory.getLogger(PatchWriter.class);

    private final Path top;
    private final List<Path> copies = new ArrayList<>();

    /** Latest first. */
    private final Deque<Undo> undos = new ArrayDeque<>();

    private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
    private volatile boolean isInterrupted;

    private interface Step {
        void run() throws IOException;
    }

    private record Undo(String path, Step step) {}

    private PatchWriter(Path top) {
        this.top = top;
    }

    public static void write(Path top, List<FileUpdate> all) {
        PatchWriter writer = new PatchWriter(top);
        ShutdownHook hook = new ShutdownHook(writer::interrupt);
        try {
            writer.writeAll(all);
        } catch (IOException e) {
            throw new BadInputException("cannot apply the suggestions: " + cause(e) + "; " + writer.rollBack(), e);
        } finally {
            writer.copies.forEach(PatchWriter::discard);
            writer.done.complete(null);
            hook.close();
        }
    }

    /** Removes the copies that a killed process has left. No file has its only content in one. */
    public static void clearAbandoned(List<StagedCopy> copies) {
        copies.stream().filter(StagedCopy::isAbandoned).map(StagedCopy::file).forEach(PatchWriter::discard);
    }

    /** Holds up the end of the program until the write is given up or, once a file has been replaced, complete. */
    private void interrupt() {
        isInterrupted = true;
        done.join();
    }

    private void requireNoInterruption() throws InterruptedIOException {
        if (isInterrupted) {
            throw new InterruptedIOException("interrupted");
        }
    }

    /** Every new file is written and checked before any takes an old one's place, so there is seldom much to undo. */
    private void writeAll(List<FileUpdate> all) throws IOException {
        Map<FileUpdate, Path> staged = new LinkedHashMap<>();
        for (FileUpdate file : all) {
            requireNoInterruption();
            if (file.changesContent()) {
                staged.put(file, stage(top.resolve(file.path()), file.after()));
            }
        }
        for (FileUpdate file : all) {
            if (!file.isCurrentIn(top)) {
                throw new BadInputException(
                        file.path() + " changed while the suggestions were made; nothing was written");
            }
        }
        requireNoInterruption();
        for (FileUpdate file : all) {
            if (file.isRename()) {
                Path from = top.resolve(file.path());
                Path to = top.resolve(file.newPath());
                rename(from, to);
                undos.push(new Undo(file.newPath(), () -> rename(to, from)));
            }
        }
        for (Map.Entry<FileUpdate, Path> copy : staged.entrySet()) {
            FileUpdate update = copy.getKey();
            Path file = top.resolve(update.newPath());
            Files.move(copy.getValue(), file, StandardCopyOption.ATOMIC_MOVE);
            undos.push(new Undo(
                    update.newPath(),
                    () -> Files.move(stage(file, update.before()), file, StandardCopyOption.ATOMIC_MOVE)));
        }
    }

    /** An atomic move would replace an existing file, and a plain one does nothing where only the case differs. */
    private static void rename(Path from, Path to) throws IOException {
        if (differsInCaseOnly(from, to)) {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(from, to);
        }
    }

    /** Whether the file system takes two names for one. */
    static boolean differsInCaseOnly(Path file, Path other) {
        try {
            return file.toString().equalsIgnoreCase(other.toString())
                    && !Files.isSymbolicLink(other)
                    && Files.isSameFile(file, other);
        } catch (IOException noSuchFile) {
            return false;
        }
    }

    /** Starting from a copy brings along the file's mode and, as far as the system allows, its owner. */
    private Path stage(Path file, FileContent content) throws IOException {
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Path copy = StagedCopy.beside(file).file();
        copies.add(copy);
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        Files.write(copy, content.bytes());
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        return copy;
    }

    /** Tells the outcome. */
    private String rollBack() {
        Set<String> stillWritten = new TreeSet<>();
        for (Undo undo : undos) {
            try {
                undo.step().run();
            } catch (IOException e) {
                LOG.debug("Cannot restore {}", undo.path(), e);
                stillWritten.add(undo.path());
            }
        }
        return stillWritten.isEmpty() ? "nothing was written" : "written so far: " + String.join(", ", stillWritten);
    }

    private static String cause(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "no permission to write " + e.getMessage();
        }
        return e.getMessage() + (e instanceof FileAlreadyExistsException ? " exists already" : "");
    }

    private static void discard(Path copy) {
        try {
            Files.deleteIfExists(copy);
        } catch (IOException e) {
            LOG.warn("Cannot remove {}: {}", copy, e.toString());
        }
    }
}
