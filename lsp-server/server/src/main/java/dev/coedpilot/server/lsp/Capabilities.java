package dev.coedpilot.server.lsp;

import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.features.Diagnostics;
import java.util.List;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.DiagnosticRegistrationOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FileOperationFilter;
import org.eclipse.lsp4j.FileOperationOptions;
import org.eclipse.lsp4j.FileOperationPattern;
import org.eclipse.lsp4j.FileOperationsServerCapabilities;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;

/** What the server tells a client that it can do. */
final class Capabilities {
    private Capabilities() {}

    static ServerCapabilities of(ClientSupport client, boolean isPulled, List<String> commands) {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        CodeActionOptions actions =
                new CodeActionOptions(List.of(CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite));
        actions.setResolveProvider(client.resolvesEdits());
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setPositionEncoding(client.columns().label);
        capabilities.setTextDocumentSync(sync);
        capabilities.setCodeActionProvider(actions);
        capabilities.setHoverProvider(true);
        capabilities.setExecuteCommandProvider(new ExecuteCommandOptions(commands));
        capabilities.setWorkspace(workspace());
        if (isPulled) {
            DiagnosticRegistrationOptions pulled = new DiagnosticRegistrationOptions(true, true);
            pulled.setIdentifier(Diagnostics.SOURCE);
            capabilities.setDiagnosticProvider(pulled);
        }
        return capabilities;
    }

    private static WorkspaceServerCapabilities workspace() {
        WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
        folders.setSupported(true);
        folders.setChangeNotifications(true);
        FileOperationOptions everything =
                new FileOperationOptions(List.of(new FileOperationFilter(new FileOperationPattern("**/*"), "file")));
        FileOperationsServerCapabilities operations = new FileOperationsServerCapabilities();
        operations.setDidCreate(everything);
        operations.setDidRename(everything);
        operations.setDidDelete(everything);
        WorkspaceServerCapabilities workspace = new WorkspaceServerCapabilities(folders);
        workspace.setFileOperations(operations);
        return workspace;
    }
}
