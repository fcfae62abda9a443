package dev.coedpilot.server.session;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.session.documents.Roots;
import dev.coedpilot.server.settings.LiveSettings;
import dev.coedpilot.server.settings.ProjectSettings;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/** The charset that the settings give each file of the workspace. Any thread may ask. */
record Encodings(Roots roots, LiveSettings settings) {
    /** Where folders lie in each other, the last one counts, as in a scan. */
    Charset of(Path file) {
        return settings.now()
                .encodingIn(folderOf(file).map(Encodings::settingsIn).orElse(ProjectSettings.NONE));
    }

    /** A path as short as the workspace allows. */
    String nameOf(String path) {
        return Roots.file(path)
                .flatMap(file -> folderOf(file).map(root -> Roots.pathOf(root.relativize(file))))
                .orElse(path);
    }

    private Optional<Path> folderOf(Path file) {
        return roots.folders().stream().filter(file::startsWith).reduce((earlier, later) -> later);
    }

    private static ProjectSettings settingsIn(Path root) {
        try {
            return ProjectSettings.in(root);
        } catch (BadInputException reportedByTheScan) {
            return ProjectSettings.NONE;
        }
    }
}
