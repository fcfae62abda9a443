package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.protocol.EditOption;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.protocol.FixesResult;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.OptionsResult;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.lsp.convert.Replies;
import dev.coedpilot.server.lsp.convert.WorkspaceEdits;
import dev.coedpilot.server.session.FixProvider;
import dev.coedpilot.server.session.Workspace;
import dev.coedpilot.server.session.analysis.Futures;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** The requests for the options and the fixes of some lines. */
public record FixRequests(
        Documents documents, FixProvider provider, Workspace workspace, WorkspaceEdits edits, LanguageClient client) {
    @JsonRequest("coedpilot/options")
    public CompletableFuture<OptionsResult> options(@Nullable OptionsParams params) {
        if (params == null || params.uri() == null || params.range() == null) {
            throw Errors.invalidParams("uri and range are required");
        }
        int count = Objects.requireNonNullElse(params.count(), Predictor.DEFAULT_OPTIONS);
        if (count < 1 || count > OptionGenerator.MAX_OPTIONS) {
            throw Errors.invalidParams("count must be from 1 to " + OptionGenerator.MAX_OPTIONS + ", not " + count);
        }
        Document document = documents.require(params.uri());
        return Futures.then(
                provider.texts(document, Positions.wholeLines(params.range(), document), count),
                texts -> new OptionsResult(texts.stream()
                        .map(each -> new EditOption(each.text(), each.confidence()))
                        .toList()));
    }

    @JsonRequest("coedpilot/fixes")
    public CompletableFuture<FixesResult> fixes(@Nullable FixesParams params) {
        if (params != null && params.uri() != null && params.id() != null) {
            return Futures.then(provider.ofLocation(documents.require(params.uri()), params.id()), this::convert);
        }
        Selection asked = selection(params);
        return Futures.then(
                Positions.isCaret(asked.range())
                        ? provider.atCaret(asked.document(), asked.lines())
                        : provider.ofLines(asked.document(), asked.lines()),
                this::convert);
    }

    /** Has the client apply the best edit for a selection. */
    public CompletableFuture<Void> suggest(@Nullable FixesParams params) {
        Selection asked = selection(params);
        return Futures.then(provider.best(asked.document(), asked.lines()), best -> {
            Replies.ignore(client.applyEdit(new ApplyWorkspaceEditParams(edits.of(best), "CoEdPilot")));
            workspace.fixApplied();
            return null;
        });
    }

    private record Selection(Document document, Range range) {
        LineRange lines() {
            return Positions.touchedLines(range);
        }
    }

    private Selection selection(@Nullable FixesParams params) {
        if (params == null || params.uri() == null || params.range() == null || !Positions.isComplete(params.range())) {
            throw Errors.invalidParams("uri and range are required");
        }
        return new Selection(documents.require(params.uri()), params.range());
    }

    private FixesResult convert(FixProvider.Fixes found) {
        return new FixesResult(
                found.id().orElse(null),
                Positions.rangeOf(found.lines()),
                found.reason().orElse(null),
                edits.fixes(found.fixes()));
    }
}
