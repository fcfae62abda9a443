package dev.coedpilot.eclipse.core.lsp;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DeleteFilesParams;
import org.eclipse.lsp4j.FileDelete;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.services.WorkspaceService;

/**
 * The files and folders that the user has moved or deleted.
 *
 * @param moved the new paths by the old
 */
public record Relocations(Map<Path, Path> moved, List<Path> deleted) {
    public boolean isEmpty() {
        return moved.isEmpty() && deleted.isEmpty();
    }

    void sendTo(WorkspaceService server) {
        if (!moved.isEmpty()) {
            server.didRenameFiles(new RenameFilesParams(moved.entrySet().stream()
                    .map(move -> new FileRename(uri(move.getKey()), uri(move.getValue())))
                    .toList()));
        }
        if (!deleted.isEmpty()) {
            server.didDeleteFiles(new DeleteFilesParams(
                    deleted.stream().map(path -> new FileDelete(uri(path))).toList()));
        }
    }

    /** Java ends that of a folder in a slash, but only while the folder exists. */
    private static String uri(Path path) {
        return Uris.of(path).replaceFirst("/$", "");
    }
}
