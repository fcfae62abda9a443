package dev.coedpilot.server.settings;

import java.nio.file.Path;
import java.util.Optional;

/** Where CoEdPilot keeps a user's own files. */
public final class DataFolder {
    private DataFolder() {}

    public static Path path() {
        return Optional.ofNullable(System.getenv("XDG_DATA_HOME"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElse(Path.of(System.getProperty("user.home"), ".local", "share"))
                .resolve("coedpilot");
    }
}
