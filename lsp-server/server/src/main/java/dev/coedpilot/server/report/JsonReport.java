package dev.coedpilot.server.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.predict.Suggestion;
import java.util.List;

/** Suggestions for programs. */
public final class JsonReport {
    private JsonReport() {}

    public static ObjectNode of(List<Suggestion> suggestions) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        ArrayNode list = report.putArray("suggestions");
        for (Suggestion suggestion : suggestions) {
            LineNumbers lines = LineNumbers.of(suggestion.place().range());
            ArrayNode options = list.addObject()
                    .put("path", suggestion.place().path())
                    .put("kind", suggestion.place().kind().label())
                    .put("startLine", lines.start())
                    .put("endLine", lines.end())
                    .put("confidence", suggestion.location().confidence())
                    .put("flagged", suggestion.location().flagged())
                    .put("reason", suggestion.location().reason())
                    .putArray("options");
            suggestion
                    .options()
                    .forEach(option ->
                            options.addObject().put("text", option.text()).put("confidence", option.confidence()));
        }
        return report;
    }
}
