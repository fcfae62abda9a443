package dev.coedpilot.server.lsp;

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
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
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
                : uris(folders);
    }

    static List<String> uris(List<WorkspaceFolder> folders) {
        return folders.stream()
                .map(WorkspaceFolder::getUri)
                .filter(Objects::nonNull)
                .toList();
    }

    Columns columns() {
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

    boolean appliesEdits() {
        return workspace().map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
    }

    boolean hasConfiguration() {
        return workspace().map(WorkspaceClientCapabilities::getConfiguration).orElse(false);
    }

    boolean registersConfiguration() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDidChangeConfiguration)
                .map(DidChangeConfigurationCapabilities::getDynamicRegistration)
                .orElse(false);
    }

    boolean watchesFiles() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
                .orElse(false);
    }

    boolean refreshesDiagnostics() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDiagnostics)
                .map(DiagnosticWorkspaceCapabilities::getRefreshSupport)
                .orElse(false);
    }

    boolean pullsDiagnostics() {
        return document().map(TextDocumentClientCapabilities::getDiagnostic).isPresent();
    }

    boolean resolvesEdits() {
        return document()
                .map(TextDocumentClientCapabilities::getCodeAction)
                .filter(actions -> Boolean.TRUE.equals(actions.getDataSupport()))
                .map(CodeActionCapabilities::getResolveSupport)
                .map(CodeActionResolveSupportCapabilities::getProperties)
                .orElse(List.of())
                .contains("edit");
    }

    boolean showsMarkdown() {
        return document()
                .map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)
                .orElse(List.of())
                .contains(MarkupKind.MARKDOWN);
    }

    boolean showsProgress() {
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
