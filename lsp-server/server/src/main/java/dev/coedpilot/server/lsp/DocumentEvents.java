package dev.coedpilot.server.lsp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentDiagnosticParams;
import org.eclipse.lsp4j.DocumentDiagnosticReport;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** The {@code textDocument/*} messages. */
final class DocumentEvents implements TextDocumentService {
    private final Supplier<Parts> parts;

    DocumentEvents(Supplier<Parts> parts) {
        this.parts = parts;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        parts.get().sync().opened(params.getTextDocument());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        parts.get().sync().changed(params.getTextDocument(), params.getContentChanges());
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        parts.get().sync().closed(params.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        parts.get().sync().saved(params.getTextDocument().getUri());
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        return CompletableFuture.completedFuture(parts.get().actions().at(params).stream()
                .map(Either::<Command, CodeAction>forRight)
                .toList());
    }

    @Override
    public CompletableFuture<CodeAction> resolveCodeAction(CodeAction action) {
        return parts.get().actions().resolve(action);
    }

    @Override
    public CompletableFuture<Hover> hover(HoverParams params) {
        return CompletableFuture.completedFuture(parts.get().hovers().at(params));
    }

    @Override
    public CompletableFuture<DocumentDiagnosticReport> diagnostic(@Nullable DocumentDiagnosticParams params) {
        if (params == null
                || params.getTextDocument() == null
                || params.getTextDocument().getUri() == null) {
            throw Errors.invalidParams("textDocument is required");
        }
        String path = parts.get().documents().pathOf(params.getTextDocument().getUri());
        parts.get().flags().follow(path);
        return CompletableFuture.completedFuture(parts.get().diagnostics().ofFile(path));
    }
}
