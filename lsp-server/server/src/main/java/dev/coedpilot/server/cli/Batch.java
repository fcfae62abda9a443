package dev.coedpilot.server.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.UnifiedHunk;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.SourceFilter;
import dev.coedpilot.server.review.AnsweredComment;
import dev.coedpilot.server.review.Fields;
import dev.coedpilot.server.review.JsonLines;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each row of {@code refine --batch} with one line, whatever the row holds. */
record Batch(Function<ReviewRequest, Revision> reviser) {
    private static final Logger LOG = LoggerFactory.getLogger(Batch.class);
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    JsonNode answer(JsonLines.Line line) {
        try {
            return answer(line.fields());
        } catch (BadInputException e) {
            return error(line, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            LOG.debug("A row failed", e);
            return error(line, "internal error: " + e);
        }
    }

    private static JsonNode error(JsonLines.Line line, String cause) {
        return JsonNodeFactory.instance.objectNode().put("error", "line " + line.number() + ": " + cause);
    }

    private JsonNode answer(Fields row) {
        String written = row.required("code");
        if (written.length() > SourceFilter.MAX_FILE_BYTES) {
            throw new BadInputException("code is over " + (SourceFilter.MAX_FILE_BYTES >> 20) + " MB");
        }
        String mark = written.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        RawText code = new RawText(written.substring(mark.length()));
        ReviewRequest request = ReviewRequest.of(
                row.text("path").orElse("code"),
                code.text(),
                row.required("comment"),
                row.lines("startLine", "endLine"));
        Revision revision = reviser.apply(request.after(row.text("hunk")
                .filter(hunk -> !hunk.isBlank())
                .flatMap(hunk -> UnifiedHunk.parse(hunk).change(code.text(), request.lines()))));
        ObjectNode answer = JsonNodeFactory.instance
                .objectNode()
                .put("category", revision.category().label())
                .put("intention", revision.intention())
                .put(
                        "code",
                        mark
                                + code.replace(new AnsweredComment(request, revision)
                                                .fix().files().stream()
                                                        .flatMap(patch -> patch.withImports().stream())
                                                        .toList())
                                        .content());
        revision.best().ifPresent(best -> answer.put("confidence", best.confidence()));
        return revision.message().isEmpty() ? answer : answer.put("message", revision.message());
    }
}
