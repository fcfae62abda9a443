package dev.coedpilot.engine.workspace.natives;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A library that is being unpacked. Its writer holds a lock on it, which the system drops if that process dies. */
final class Draft implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Draft.class);
    private static final String PREFIX = "coedpilot-";
    private static final String SUFFIX = ".part";

    /** A process loses its lock on a file when it closes any channel to that, so it must know its drafts by name. */
    private static final String OWN_PREFIX = PREFIX + random() + "-";

    private final Path file;
    private final FileChannel channel;

    Draft(Path folder) throws IOException {
        file = Files.createDirectories(folder).resolve(OWN_PREFIX + random() + SUFFIX);
        // For Ctrl-C, and for an editor that quits.
        file.toFile().deleteOnExit();
        channel = FileChannel.open(file, CREATE_NEW, WRITE);
        try {
            lock(channel);
        } catch (IOException e) {
            LOG.debug("The file system has no locks", e);
        }
    }

    Path file() {
        return file;
    }

    void write(PackedLibrary library) throws IOException {
        library.copyTo(Channels.newOutputStream(channel));
        // After a power cut it could otherwise have its name and size, but not its bytes.
        channel.force(true);
    }

    @Override
    public void close() {
        try {
            channel.close();
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.debug("The next run will remove {}", file, e);
        }
    }

    /** Removes those whose processes have died. */
    static void removeAbandoned(Path folder) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
            for (Path draft : drafts) {
                if (!draft.getFileName().toString().startsWith(OWN_PREFIX) && isAbandoned(draft)) {
                    Files.deleteIfExists(draft);
                }
            }
        } catch (IOException e) {
            LOG.debug("Cannot clear {}", folder, e);
        }
    }

    private static synchronized boolean isAbandoned(Path draft) {
        try (FileChannel other = FileChannel.open(draft, WRITE)) {
            // An empty one may be so new that it is not yet locked.
            return other.size() > 0 ? lock(other) != null : LibraryCache.isStale(draft);
        } catch (IOException cannotLock) {
            return LibraryCache.isStale(draft);
        }
    }

    /** Far beyond the end, as on Windows a lock keeps others from reading. */
    private static @Nullable FileLock lock(FileChannel channel) throws IOException {
        return channel.tryLock(Long.MAX_VALUE - 1, 1, /* shared= */ false);
    }

    private static String random() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }
}
