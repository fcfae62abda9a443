package dev.coedpilot.server.lsp;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CreateFilesParams;
import org.eclipse.lsp4j.DeleteFilesParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileCreate;
import org.eclipse.lsp4j.FileDelete;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.WorkspaceDiagnosticParams;
import org.eclipse.lsp4j.WorkspaceDiagnosticReport;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The {@code workspace/*} messages. */
final class WorkspaceEvents implements WorkspaceService {
    private final Supplier<Parts> parts;

    WorkspaceEvents(Supplier<Parts> parts) {
        this.parts = parts;
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        return parts.get().commands().run(params);
    }

    @Override
    public CompletableFuture<WorkspaceDiagnosticReport> diagnostic(WorkspaceDiagnosticParams params) {
        return CompletableFuture.completedFuture(parts.get().diagnostics().ofWorkspace());
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        parts.get().workspace().settingsChanged(params.getSettings());
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
        WorkspaceFoldersChangeEvent event = params.getEvent();
        parts.get()
                .workspace()
                .foldersChanged(ClientFacts.uris(event.getAdded()), ClientFacts.uris(event.getRemoved()));
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        parts.get().workspace().filesChanged(params.getChanges().stream().map(FileEvent::getUri));
    }

    @Override
    public void didCreateFiles(CreateFilesParams params) {
        parts.get().workspace().filesChanged(params.getFiles().stream().map(FileCreate::getUri));
    }

    @Override
    public void didRenameFiles(RenameFilesParams params) {
        parts.get().workspace().filesChanged(params.getFiles().stream().map(FileRename::getNewUri));
    }

    @Override
    public void didDeleteFiles(DeleteFilesParams params) {
        parts.get().workspace().filesChanged(params.getFiles().stream().map(FileDelete::getUri));
    }
}
