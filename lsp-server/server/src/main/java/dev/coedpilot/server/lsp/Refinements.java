package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.protocol.Fix;
import dev.coedpilot.protocol.RefineParams;
import dev.coedpilot.protocol.RefineResult;
import dev.coedpilot.server.report.Printable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Answers {@code coedpilot/refine}. */
record Refinements(Documents documents, Edits edits, Revisions revisions) {
    CompletableFuture<RefineResult> refine(@Nullable RefineParams params) {
        if (params == null
                || params.uri() == null
                || !Positions.isComplete(params.range())
                || params.comment() == null) {
            throw Errors.invalidParams("uri, range and comment are required");
        }
        Document document = documents.require(params.uri());
        if (document.isTooLarge()) {
            throw Errors.notRead(document.uri());
        }
        ReviewRequest request = request(params, document);
        return revisions.start(cancellation -> {
            if (!revisions.admits(document)) {
                throw Errors.notRead(document.uri());
            }
            Revision revision = revisions.revise(Revisions.withChangeFromGit(request), cancellation);
            View view = new View(documents)
                    .through(documents.findByUri(document.uri()).orElseThrow(() -> Errors.changed(document.uri())));
            List<Remedy> remedies = Remedy.of(request, revision);
            if (remedies.stream().limit(1).anyMatch(best -> best.in(view).isEmpty())) {
                throw Errors.changed(document.uri());
            }
            List<Fix> fixes = edits.offer(remedies, view);
            String message = fixes.isEmpty() && !remedies.isEmpty()
                    ? "The fix has a character that the file's encoding may lack; open the file first."
                    : revision.message();
            return new RefineResult(
                    revision.category().label(), Printable.line(revision.intention()), fixes, Printable.line(message));
        });
    }

    private static ReviewRequest request(RefineParams params, Document document) {
        Range range = params.range();
        if (range.getStart().getLine() < 0
                || range.getEnd().getLine() < range.getStart().getLine()
                || range.getStart().getLine() > document.text().size()) {
            throw Errors.invalidParams("the range must start within the file's "
                    + document.text().size() + " lines, and not after its end");
        }
        try {
            return ReviewRequest.of(
                    document.path(),
                    document.text(),
                    params.comment(),
                    Optional.of(Fixes.touchedBy(range, document).place().range()));
        } catch (BadInputException e) {
            throw Errors.from(
                    Errors.invalidParams(String.valueOf(e.getMessage())).initCause(e));
        }
    }
}
