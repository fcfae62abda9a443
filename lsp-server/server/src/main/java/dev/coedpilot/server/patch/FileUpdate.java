package dev.coedpilot.server.patch;

import dev.coedpilot.engine.text.FileContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** One file as it is stored, and as it is to be. */
public record FileUpdate(String path, FileContent before, String newPath, FileContent after) {
    public boolean isRename() {
        return !path.equals(newPath);
    }

    public boolean changesContent() {
        return !before.raw().content().equals(after.raw().content());
    }

    /** Whether the file on disk has exactly the bytes that this starts from. */
    public boolean isCurrentIn(Path top) {
        try {
            return Arrays.equals(Files.readAllBytes(top.resolve(path)), before.bytes());
        } catch (IOException gone) {
            return false;
        }
    }
}
