package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.protocol.InlineEdit;
import dev.coedpilot.protocol.InlineEditParams;
import dev.coedpilot.protocol.InlineEditResult;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** Answers the front ends that show one next edit in the current file. */
record InlineEdits(Documents documents, Edits edits, Configuration configuration) {
    private static final InlineEditResult NONE = new InlineEditResult(List.of());

    /** They ask after every pause and fail on an error or a null, so whatever goes wrong is an empty list. */
    CompletableFuture<InlineEditResult> next(@Nullable InlineEditParams params) {
        if (params == null
                || params.textDocument() == null
                || params.textDocument().getUri() == null) {
            throw Errors.invalidParams("textDocument is required");
        }
        String uri = params.textDocument().getUri();
        Integer version = params.textDocument().getVersion();
        Optional<Document> asked =
                documents.openAs(uri).filter(document -> version == null || version.equals(document.version()));
        if (asked.isEmpty() || !configuration.now().editor().enabled()) {
            return CompletableFuture.completedFuture(NONE);
        }
        Document document = asked.get();
        Cancellation overtaken = () -> !documents.openAs(uri).equals(asked);
        return edits.analysis().request((project, engine, cancellation) -> {
            try {
                overtaken.check();
                Cancellation either = () -> cancellation.isCancelled() || overtaken.isCancelled();
                return project.inputToFlag(either)
                        .flatMap(input -> engine.run(predictor -> predictor
                                        .suggestions(
                                                input,
                                                each -> each.flagged()
                                                        && each.place().path().equals(document.path()),
                                                either)
                                        .findFirst())
                                .flatMap(best -> new View(documents)
                                        .through(document)
                                        .rewriting(Anchor.of(best.place(), input), best.best())))
                        .filter(fix -> !overtaken.isCancelled())
                        .map(fix -> result(fix.withoutImports()))
                        .orElse(NONE);
            } catch (CancellationException | BadInputException e) {
                return NONE;
            }
        });
    }

    private static InlineEditResult result(Rewriting fix) {
        TextEdit edit = TextEdits.spanning(fix.document(), fix.result());
        return new InlineEditResult(List.of(new InlineEdit(
                edit.getNewText(), edit.getRange(), Edits.identifier(fix.document()), Edits.accepted())));
    }
}
