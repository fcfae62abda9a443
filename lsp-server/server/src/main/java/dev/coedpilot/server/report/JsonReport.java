package dev.coedpilot.server.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;

/** Suggestions for programs. */
public final class JsonReport {
    private JsonReport() {}

    public static ObjectNode of(List<Suggestion> suggestions, Snapshot project) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        ArrayNode list = report.putArray("suggestions");
        for (Suggestion suggestion : suggestions) {
            Place place = suggestion.place();
            ArrayNode options = putLines(
                            list.addObject()
                                    .put("path", place.path())
                                    .put("kind", place.kind().label()),
                            place.range())
                    .put("confidence", suggestion.location().confidence())
                    .put("flagged", suggestion.location().flagged())
                    .put("reason", suggestion.location().reason())
                    .putArray("options");
            suggestion
                    .options()
                    .forEach(option ->
                            putFix(options.addObject(), suggestion.fix(option, project), option.confidence()));
        }
        return report;
    }

    /** The first replacement is the one at the suggestion's place. */
    private static void putFix(ObjectNode option, ChangeSet fix, double confidence) {
        FilePatch patch = fix.files().get(0);
        ArrayNode also = option.put("text", new Text(patch.withImports().get(0).lines()).content())
                .put("confidence", confidence)
                .putArray("also");
        patch.withImports().stream()
                .skip(1)
                .forEach(further -> putReplacement(also.addObject().put("path", patch.path()), patch.path(), further));
    }

    static ObjectNode putReplacement(ObjectNode entry, String path, Replacement replacement) {
        entry.put("kind", new Place(path, replacement.range()).kind().label());
        return putLines(entry, replacement.range()).put("text", new Text(replacement.lines()).content());
    }

    static ObjectNode putLines(ObjectNode entry, LineRange range) {
        LineNumbers lines = LineNumbers.of(range);
        return entry.put("startLine", lines.start()).put("endLine", lines.end());
    }
}
