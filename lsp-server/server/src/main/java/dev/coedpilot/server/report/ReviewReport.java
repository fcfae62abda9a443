package dev.coedpilot.server.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
import dev.coedpilot.server.review.AnsweredComment;
import java.util.List;

/** What became of review comments, for programs. */
public final class ReviewReport {
    private ReviewReport() {}

    public static JsonNode of(List<AnsweredComment> comments, List<String> skipped, List<ListedPlace> followUps) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        ArrayNode revisions = report.putArray("revisions");
        for (AnsweredComment answered : comments) {
            ReviewRequest request = answered.request();
            Revision revision = answered.revision();
            ObjectNode entry = revisions.addObject().put("path", request.path());
            request.lines().ifPresent(lines -> JsonReport.putLines(entry, lines));
            ArrayNode options = entry.put("comment", request.comment().text())
                    .put("category", revision.category().label())
                    .put("intention", revision.intention())
                    .put("message", revision.message())
                    .putArray("options");
            for (RevisionOption option : revision.options()) {
                JsonReport.putReplacement(options.addObject(), request.path(), option.replacement())
                        .put("confidence", option.confidence());
            }
        }
        skipped.forEach(report.putArray("skipped")::add);
        JsonReport.putSuggestions(report, followUps);
        return report;
    }
}
