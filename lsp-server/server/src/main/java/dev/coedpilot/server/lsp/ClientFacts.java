package dev.coedpilot.server.lsp;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;

/** What a client said about itself, any part of which may be missing. */
record ClientFacts(InitializeParams params) {
    @SuppressWarnings("deprecation") // Clients with one folder often send only rootUri.
    List<String> folderUris() {
        List<WorkspaceFolder> folders = params.getWorkspaceFolders();
        return folders == null || folders.isEmpty()
                ? Stream.ofNullable(params.getRootUri()).toList()
                : folders.stream().map(WorkspaceFolder::getUri).toList();
    }

    boolean takesVersionedEdits() {
        return Optional.ofNullable(params.getCapabilities())
                .map(ClientCapabilities::getWorkspace)
                .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                .map(WorkspaceEditCapabilities::getDocumentChanges)
                .orElse(false);
    }
}
