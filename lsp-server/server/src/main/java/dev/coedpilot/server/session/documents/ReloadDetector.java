package dev.coedpilot.server.session.documents;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tells a reload from typing, which most editors report alike. For the thread that reads messages, as the disk moves
 * on.
 */
public final class ReloadDetector {
    private final Documents documents;

    /** By URI, when a document and its file were last seen to agree. */
    private final Map<String, Agreement> agreed = new HashMap<>();

    private record Stamp(FileTime modified, long size) {}

    private record Agreement(Stamp stamp, Text text) {}

    public ReloadDetector(Documents documents) {
        this.documents = documents;
    }

    /** Notes it if the document is what its file holds. */
    public void note(Document document) {
        stamp(document).ifPresent(stamp -> agrees(document, stamp, onDisk(document)));
    }

    public boolean isReload(Document before, Document after) {
        Agreement last = agreed.get(after.uri());
        Optional<Stamp> stamp = stamp(after);
        if (stamp.isEmpty() || (last != null && last.stamp().equals(stamp.get()))) {
            return false;
        }
        Optional<Text> onDisk = onDisk(after);
        if (agrees(before, stamp.get(), onDisk)) {
            return false;
        }
        if (agrees(after, stamp.get(), onDisk)) {
            return true;
        }
        // During a rebase, say, the file has changed again by the time that the editor has loaded it.
        if (last != null && last.text().equals(before.text()) && changedLines(before, after) > 1) {
            agreed.put(after.uri(), new Agreement(last.stamp(), after.text()));
            return true;
        }
        return false;
    }

    private boolean agrees(Document document, Stamp stamp, Optional<Text> onDisk) {
        boolean agrees =
                onDisk.filter(text -> text.equals(ascii(document.text()))).isPresent();
        if (agrees) {
            agreed.put(document.uri(), new Agreement(stamp, document.text()));
        }
        return agrees;
    }

    private Optional<Text> onDisk(Document document) {
        return Roots.file(document.path()).flatMap(documents::read).map(file -> ascii(file.text()));
    }

    private static int changedLines(Document before, Document after) {
        return Diff.between(before.text(), after.text()).hunks().stream()
                .mapToInt(hunk -> Math.max(hunk.before().size(), hunk.after().size()))
                .sum();
    }

    public void closed(String uri) {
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

    private static Optional<Stamp> stamp(Document document) {
        return Roots.file(document.path()).flatMap(file -> {
            try {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                return Optional.of(new Stamp(attributes.lastModifiedTime(), attributes.size()));
            } catch (IOException notSaved) {
                return Optional.empty();
            }
        });
    }
}
