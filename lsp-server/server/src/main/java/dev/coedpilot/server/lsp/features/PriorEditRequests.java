package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.history.EditHunk;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.protocol.DescribeParams;
import dev.coedpilot.protocol.EditsResult;
import dev.coedpilot.protocol.ForgetParams;
import dev.coedpilot.protocol.NoParams;
import dev.coedpilot.protocol.PriorEdit;
import dev.coedpilot.protocol.ProblemsParams;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.session.PriorEdits;
import dev.coedpilot.server.session.analysis.Futures;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.project.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** The messages about the user's edits, their description and the compiler's errors. */
public record PriorEditRequests(Documents documents, PriorEdits priorEdits) {
    private static final int MAX_DESCRIPTION = 10_000;

    @JsonRequest("coedpilot/edits")
    public CompletableFuture<EditsResult> list(@Nullable NoParams params) {
        return Futures.then(
                priorEdits.list(),
                edits -> new EditsResult(edits.stream().map(this::convert).toList()));
    }

    @JsonRequest("coedpilot/describe")
    public CompletableFuture<Void> describe(@Nullable DescribeParams params) {
        if (params == null || params.text() == null) {
            throw Errors.invalidParams("text is required");
        }
        priorEdits.describe(description(params.text()));
        return CompletableFuture.completedFuture(null);
    }

    @JsonRequest("coedpilot/forget")
    public CompletableFuture<Void> forget(@Nullable ForgetParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        priorEdits.forget(params.id());
        return CompletableFuture.completedFuture(null);
    }

    @JsonRequest("coedpilot/reset")
    public CompletableFuture<Void> reset(@Nullable NoParams params) {
        priorEdits.reset();
        return CompletableFuture.completedFuture(null);
    }

    @JsonNotification("coedpilot/problems")
    public void problems(@Nullable ProblemsParams params) {
        if (params == null || params.uri() == null || params.diagnostics() == null) {
            throw Errors.invalidParams("uri and diagnostics are required");
        }
        priorEdits.reportProblems(
                params.uri(),
                params.diagnostics().stream()
                        .filter(each -> each != null
                                && Positions.isComplete(each.getRange())
                                && (each.getSeverity() == null || each.getSeverity() == DiagnosticSeverity.Error)
                                && !Diagnostics.SOURCE.equals(each.getSource()))
                        .map(each ->
                                new Problem(each.getRange().getStart().getLine(), String.valueOf(each.getMessage())))
                        .toList());
    }

    static String description(String text) {
        if (text.length() > MAX_DESCRIPTION) {
            throw Errors.invalidParams(
                    "a description has at most " + MAX_DESCRIPTION + " characters, not " + text.length());
        }
        return text;
    }

    private PriorEdit convert(List<EditHunk> hunks) {
        EditHunk first = hunks.get(hunks.size() - 1);
        return new PriorEdit(
                first.id(),
                documents.uriOf(first.change().path()),
                Positions.rangeOf(first.range()),
                new Text(first.change().before()).content(),
                new Text(first.change().after()).content(),
                hunks.size() > 1 ? hunks.size() : null);
    }
}
