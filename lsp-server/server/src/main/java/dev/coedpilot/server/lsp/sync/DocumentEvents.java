package dev.coedpilot.server.lsp.sync;

import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.protocol.OriginParams;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.session.DocumentSync;
import dev.coedpilot.server.session.DocumentSync.Origin;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.status.StatusReporter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.jspecify.annotations.Nullable;

/** The messages about the text of open documents. */
public record DocumentEvents(DocumentSync sync, Documents documents, StatusReporter status) {
    private static final String MALFORMED = "a message was malformed";
    private static final Map<String, Origin> ORIGINS = Map.of(
            "user",
            Origin.USER,
            "refactoring",
            Origin.REFACTORING,
            "cleanUp",
            Origin.CLEAN_UP,
            "reload",
            Origin.RELOAD);

    @JsonNotification("textDocument/didOpen")
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem item = params.getTextDocument();
        if (item.getText() == null) {
            sync.lose(item.getUri(), MALFORMED);
        } else {
            sync.opened(item.getUri(), item.getVersion(), item.getText());
        }
    }

    @JsonNotification("textDocument/didChange")
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier id = params.getTextDocument();
        List<TextDocumentContentChangeEvent> changes = params.getContentChanges();
        if (changes != null && changes.stream().allMatch(DocumentEvents::isComplete)) {
            sync.changed(
                    id.getUri(),
                    id.getVersion(),
                    changes.stream().map(DocumentEvents::spliceOf).toList());
        } else if (documents.openAs(id.getUri()).isPresent()) {
            sync.lose(id.getUri(), MALFORMED);
        }
    }

    @JsonNotification("textDocument/didSave")
    public void didSave(DidSaveTextDocumentParams params) {
        sync.saved(params.getTextDocument().getUri());
    }

    @JsonNotification("textDocument/didClose")
    public void didClose(DidCloseTextDocumentParams params) {
        sync.closed(params.getTextDocument().getUri());
    }

    @JsonNotification("coedpilot/origin")
    public void origin(@Nullable OriginParams params) {
        String kind = String.valueOf(params == null ? null : params.kind());
        if (!ORIGINS.containsKey(kind)) {
            status.warn("CoEdPilot guesses who makes the changes, as it does not know the origin " + kind);
        }
        sync.declare(Optional.ofNullable(ORIGINS.get(kind)));
    }

    private static boolean isComplete(@Nullable TextDocumentContentChangeEvent change) {
        return change != null
                && change.getText() != null
                && (change.getRange() == null || Positions.isComplete(change.getRange()));
    }

    private static Splice spliceOf(TextDocumentContentChangeEvent change) {
        Range range = change.getRange();
        return range == null
                ? Splice.whole(change.getText())
                : new Splice(
                        range.getStart().getLine(),
                        range.getStart().getCharacter(),
                        range.getEnd().getLine(),
                        range.getEnd().getCharacter(),
                        change.getText());
    }
}
