package dev.coedpilot.server.lsp.features;

import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.session.Locations;
import dev.coedpilot.server.session.documents.Documents;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DocumentDiagnosticParams;
import org.eclipse.lsp4j.DocumentDiagnosticReport;
import org.eclipse.lsp4j.WorkspaceDiagnosticParams;
import org.eclipse.lsp4j.WorkspaceDiagnosticReport;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** Answers the clients that pull diagnostics. */
public record DiagnosticRequests(Diagnostics diagnostics, Documents documents, Locations locations) {
    @JsonRequest("textDocument/diagnostic")
    public CompletableFuture<DocumentDiagnosticReport> ofFile(@Nullable DocumentDiagnosticParams params) {
        if (params == null
                || params.getTextDocument() == null
                || params.getTextDocument().getUri() == null) {
            throw Errors.invalidParams("textDocument is required");
        }
        String path = documents.pathOf(params.getTextDocument().getUri());
        locations.follow(path);
        return CompletableFuture.completedFuture(diagnostics.ofFile(path));
    }

    @JsonRequest("workspace/diagnostic")
    public CompletableFuture<WorkspaceDiagnosticReport> ofWorkspace(@Nullable WorkspaceDiagnosticParams params) {
        return CompletableFuture.completedFuture(diagnostics.ofWorkspace());
    }
}
