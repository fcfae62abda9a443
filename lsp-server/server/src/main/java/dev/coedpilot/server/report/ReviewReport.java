package dev.coedpilot.server.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.server.review.AnsweredComment;
import java.util.List;

/** What became of review comments, for programs. */
public final class ReviewReport {
    private ReviewReport() {}

    public static JsonNode of(List<AnsweredComment> comments, List<String> skipped, List<Suggestion> followUps) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        ArrayNode revisions = report.putArray("revisions");
        for (AnsweredComment answered : comments) {
            ReviewRequest request = answered.request();
            Revision revision = answered.revision();
            ObjectNode entry = revisions.addObject().put("path", request.path());
            request.lines().ifPresent(lines -> putLines(entry, lines));
            ArrayNode options = entry.put("comment", request.comment().text())
                    .put("category", revision.category().label())
                    .put("intention", revision.intention())
                    .put("message", revision.message())
                    .putArray("options");
            for (RevisionOption option : revision.options()) {
                LineRange range = option.replacement().range();
                putLines(
                                options.addObject()
                                        .put(
                                                "kind",
                                                new Place(request.path(), range)
                                                        .kind()
                                                        .label()),
                                range)
                        .put("text", new Text(option.replacement().lines()).content())
                        .put("confidence", option.confidence());
            }
        }
        skipped.forEach(report.putArray("skipped")::add);
        return report.setAll(JsonReport.of(followUps));
    }

    private static ObjectNode putLines(ObjectNode entry, LineRange range) {
        LineNumbers lines = LineNumbers.of(range);
        return entry.put("startLine", lines.start()).put("endLine", lines.end());
    }
}
