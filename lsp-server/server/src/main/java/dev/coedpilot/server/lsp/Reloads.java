package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Tells a reload from typing, which LSP reports alike. For the thread that reads messages, as the disk moves on. */
final class Reloads {
    /** For each open document, that of its file when the two were last seen to agree. */
    private final Map<String, Stamp> agreed = new HashMap<>();

    private record Stamp(FileTime modified, long size) {}

    /** Whether the change made the document equal to its file, which someone else had changed. */
    boolean isReload(Document before, Document after) {
        Optional<Path> file = Roots.file(after.path());
        Optional<Stamp> stamp = file.flatMap(Reloads::stamp);
        if (stamp.isEmpty() || stamp.get().equals(agreed.get(after.uri()))) {
            return false;
        }
        Optional<Text> onDisk = file.flatMap(ProjectFolder::read).map(content -> ascii(content.text()));
        boolean wasSaved = onDisk.equals(Optional.of(ascii(before.text())));
        boolean isReload = !wasSaved && onDisk.equals(Optional.of(ascii(after.text())));
        if (wasSaved || isReload || onDisk.isEmpty()) {
            agreed.put(after.uri(), stamp.get());
        }
        return isReload;
    }

    void closed(String uri) {
        agreed.remove(uri);
    }

    /** The editor may read the other characters in another encoding. */
    private static Text ascii(Text text) {
        return new Text(text.lines().stream()
                .map(line -> line.chars().allMatch(character -> character < 128)
                        ? line
                        : line.replaceAll("\\P{ASCII}+", "?"))
                .toList());
    }

    private static Optional<Stamp> stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Optional.of(new Stamp(attributes.lastModifiedTime(), attributes.size()));
        } catch (IOException notSaved) {
            return Optional.empty();
        }
    }
}
