package dev.coedpilot.server.lsp;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/** The {@code textDocument/*} messages. */
final class DocumentEvents implements TextDocumentService {
    private final Supplier<Parts> parts;

    DocumentEvents(Supplier<Parts> parts) {
        this.parts = parts;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem item = params.getTextDocument();
        Document document = parts.get().documents().open(item.getUri(), item.getVersion(), item.getText());
        changed(document.path(), project -> project.opened(document.path(), document.text()));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier id = params.getTextDocument();
        parts.get()
                .documents()
                .change(id.getUri(), id.getVersion(), params.getContentChanges())
                .ifPresent(document ->
                        changed(document.path(), project -> project.typed(document.path(), document.text())));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        Documents documents = parts.get().documents();
        documents.close(params.getTextDocument().getUri()).map(Document::path).ifPresent(path -> {
            Optional<Document> stillOpen = documents.findOpen(path);
            changed(
                    path,
                    project -> stillOpen.ifPresentOrElse(
                            other -> project.opened(path, other.text()), () -> project.closed(path)));
        });
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        // Tools that run on save may have changed other files.
        parts.get().analysis().startRoundAfterPause();
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        return CompletableFuture.completedFuture(parts.get().quickFixes().at(params).stream()
                .map(Either::<Command, CodeAction>forRight)
                .toList());
    }

    private void changed(String path, Consumer<Project> change) {
        parts.get().analysis().tell(change);
        parts.get().analysis().startRoundAfterPause();
        parts.get().flags().publish(path);
    }
}
