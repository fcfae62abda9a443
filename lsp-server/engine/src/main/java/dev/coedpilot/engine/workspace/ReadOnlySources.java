package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the generated and the excluded code among what a scan has left out. */
final class ReadOnlySources {
    private static final Logger LOG = LoggerFactory.getLogger(ReadOnlySources.class);

    /** An excluded folder is often excluded for its size. Folders and other files count too, as listing takes time. */
    private static final int MAX_ENTRIES = 20_000;

    private static final long MAX_BYTES = 32L << 20;

    private final Path root;
    private final TextCache texts = new TextCache(SourceFilter::isReadable);
    private boolean isCut;

    /**
     * A file or a folder that a scan did not take.
     *
     * @param rules those of the folder that it is in
     */
    record LeftOut(String path, IgnoreRules rules) {}

    ReadOnlySources(Path root) {
        this.root = root;
    }

    void decodeAs(Charset charset) {
        texts.decodeAs(charset);
    }

    /** Single files come before the contents of folders, so a huge folder does not crowd them out. */
    Snapshot read(List<LeftOut> leftOut, Cancellation cancellation) {
        boolean isInRepository = WorkingTree.topOf(root).isPresent();
        Deque<LeftOut> pending = new ArrayDeque<>(leftOut);
        Map<String, Text> files = new HashMap<>();
        Set<Path> seen = new HashSet<>();
        long bytes = 0;
        for (int entries = 0; entries < MAX_ENTRIES && bytes < MAX_BYTES && !pending.isEmpty(); entries++) {
            cancellation.check();
            LeftOut next = pending.remove();
            try {
                Path entry = root.resolve(next.path());
                BasicFileAttributes attributes =
                        Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (attributes.isDirectory() && ProjectFolder.entersFolder(entry, next.rules(), isInRepository)) {
                    pending.addAll(contents(entry, next));
                } else if (attributes.isRegularFile()
                        && SourceFilter.isReadableCode(FileName.of(next.path()))
                        && !next.rules().ignoresFile(entry)) {
                    seen.add(entry);
                    TextCache.CachedFile file = texts.upToDate(entry, next.path(), attributes);
                    if (file.text().isPresent()) {
                        files.put(file.path(), file.text().get());
                        bytes += attributes.size();
                    }
                }
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                LOG.debug("Cannot read {}", next.path(), e);
            }
        }
        texts.keepOnly(seen);
        isCut = !pending.isEmpty();
        return new Snapshot(files);
    }

    private static List<LeftOut> contents(Path folder, LeftOut own) throws IOException {
        IgnoreRules rules = own.rules().entering(folder);
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.limit(MAX_ENTRIES)
                    .sorted()
                    .map(entry -> new LeftOut(own.path() + "/" + entry.getFileName(), rules))
                    .toList();
        }
    }

    boolean isCut() {
        return isCut;
    }
}
