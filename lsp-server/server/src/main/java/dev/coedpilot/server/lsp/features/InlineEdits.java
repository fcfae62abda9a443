package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.protocol.InlineEdit;
import dev.coedpilot.protocol.InlineEditParams;
import dev.coedpilot.protocol.InlineEditResult;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.lsp.convert.WorkspaceEdits;
import dev.coedpilot.server.session.FixProvider;
import dev.coedpilot.server.session.analysis.Futures;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** Answers the front ends that show one next edit in the current file. */
public record InlineEdits(Documents documents, FixProvider provider) {

    /** They ask after every pause and fail on an error or a null, so whatever goes wrong is an empty list. */
    @JsonRequest("textDocument/copilotInlineEdit")
    public CompletableFuture<InlineEditResult> next(@Nullable InlineEditParams params) {
        if (params == null
                || params.textDocument() == null
                || params.textDocument().getUri() == null) {
            throw Errors.invalidParams("textDocument is required");
        }
        String uri = params.textDocument().getUri();
        Integer version = params.textDocument().getVersion();
        return documents
                .openAs(uri)
                .filter(document -> version == null || version.equals(document.version()))
                .map(document -> Futures.then(provider.next(document), edit -> result(edit, document)))
                .orElseGet(() -> CompletableFuture.completedFuture(new InlineEditResult(List.of())));
    }

    private static InlineEditResult result(Optional<Splice> edit, Document document) {
        return new InlineEditResult(edit.stream()
                .map(splice -> new InlineEdit(
                        splice.text(),
                        Positions.rangeOf(splice),
                        WorkspaceEdits.identifier(document),
                        WorkspaceEdits.accepted()))
                .toList());
    }
}
