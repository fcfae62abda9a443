package dev.coedpilot.server.lsp.convert;

import dev.coedpilot.server.session.documents.Columns;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionResolveSupportCapabilities;
import org.eclipse.lsp4j.DiagnosticWorkspaceCapabilities;
import org.eclipse.lsp4j.DidChangeConfigurationCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.GeneralClientCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ResourceOperationKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;

/** What a client said about itself, any part of which may be missing. */
public record ClientSupport(InitializeParams params) {
    @SuppressWarnings("deprecation") // Clients with one folder often send only rootUri.
    public List<String> folderUris() {
        List<WorkspaceFolder> folders = params.getWorkspaceFolders();
        return folders == null || folders.isEmpty()
                ? Stream.ofNullable(params.getRootUri()).toList()
                : uris(folders);
    }

    public static List<String> uris(List<WorkspaceFolder> folders) {
        return folders.stream()
                .map(WorkspaceFolder::getUri)
                .filter(Objects::nonNull)
                .toList();
    }

    public Columns columns() {
        return Columns.chosenFrom(all().map(ClientCapabilities::getGeneral)
                .map(GeneralClientCapabilities::getPositionEncodings)
                .orElse(List.of()));
    }

    boolean takesVersionedEdits() {
        return workspace()
                .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                .map(WorkspaceEditCapabilities::getDocumentChanges)
                .orElse(false);
    }

    public boolean renamesFiles() {
        return takesVersionedEdits()
                && workspace()
                        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                        .map(WorkspaceEditCapabilities::getResourceOperations)
                        .orElse(List.of())
                        .contains(ResourceOperationKind.Rename);
    }

    /** Whether it has the user confirm, as a whole, an edit that says so. Neovim asks anew for each file, even after a no. */
    public boolean confirmsEdits() {
        boolean isNeovim = params.getClientInfo() != null
                && "Neovim".equals(params.getClientInfo().getName());
        return !isNeovim
                && takesVersionedEdits()
                && workspace()
                        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                        .map(WorkspaceEditCapabilities::getChangeAnnotationSupport)
                        .isPresent();
    }

    public boolean asksQuestions() {
        return all().map(ClientCapabilities::getWindow)
                .map(WindowClientCapabilities::getShowMessage)
                .isPresent();
    }

    public boolean appliesEdits() {
        return workspace().map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
    }

    public boolean hasConfiguration() {
        return workspace().map(WorkspaceClientCapabilities::getConfiguration).orElse(false);
    }

    public boolean registersConfiguration() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDidChangeConfiguration)
                .map(DidChangeConfigurationCapabilities::getDynamicRegistration)
                .orElse(false);
    }

    public boolean watchesFiles() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
                .orElse(false);
    }

    public boolean refreshesDiagnostics() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDiagnostics)
                .map(DiagnosticWorkspaceCapabilities::getRefreshSupport)
                .orElse(false);
    }

    public boolean pullsDiagnostics() {
        return document().map(TextDocumentClientCapabilities::getDiagnostic).isPresent();
    }

    public boolean takesPushedDiagnostics() {
        return document()
                .map(TextDocumentClientCapabilities::getPublishDiagnostics)
                .isPresent();
    }

    public boolean resolvesEdits() {
        return document()
                .map(TextDocumentClientCapabilities::getCodeAction)
                .filter(actions -> Boolean.TRUE.equals(actions.getDataSupport()))
                .map(CodeActionCapabilities::getResolveSupport)
                .map(CodeActionResolveSupportCapabilities::getProperties)
                .orElse(List.of())
                .contains("edit");
    }

    public boolean showsMarkdown() {
        return document()
                .map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)
                .orElse(List.of())
                .contains(MarkupKind.MARKDOWN);
    }

    public boolean showsProgress() {
        return all().map(ClientCapabilities::getWindow)
                .map(WindowClientCapabilities::getWorkDoneProgress)
                .orElse(false);
    }

    private Optional<ClientCapabilities> all() {
        return Optional.ofNullable(params.getCapabilities());
    }

    private Optional<WorkspaceClientCapabilities> workspace() {
        return all().map(ClientCapabilities::getWorkspace);
    }

    private Optional<TextDocumentClientCapabilities> document() {
        return all().map(ClientCapabilities::getTextDocument);
    }
}
