package dev.coedpilot.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.server.patch.WorkingFiles;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Suggestions as SARIF 2.1.0, with each option as a fix. */
public final class SarifReport {
    private static final String FOLLOW_UP = "follow-up-edit";
    private static final String UNRESOLVED = "unresolved-place";
    private static final String COMMENT = "review-comment";
    private static final String ROOT = "SRCROOT";

    private SarifReport() {}

    /** @param comments the fixes of review comments */
    public static JsonNode of(List<ListedPlace> comments, Results found, WorkingFiles files, String version) {
        ObjectNode report = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = report.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
        if (!files.charset().equals(UTF_8)) {
            run.put("defaultEncoding", files.charset().name());
        }
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "CoEdPilot")
                .put("version", version)
                .putArray("rules");
        rule(rules, FOLLOW_UP, "A change elsewhere calls for a change here.");
        if (!found.unresolved().isEmpty()) {
            rule(rules, UNRESOLVED, "A change elsewhere has broken this place, and no fix is safe.");
        }
        if (!comments.isEmpty()) {
            rule(rules, COMMENT, "A review comment asks for a change here.");
        }
        run.putObject("originalUriBaseIds")
                .putObject(ROOT)
                .put("uri", files.top().toUri().toString());
        JsonReport.putChanges(run.putObject("properties"), found);
        ArrayNode results = run.putArray("results");
        comments.forEach(comment -> result(results.addObject().put("ruleId", COMMENT), comment, files));
        found.listedSuggestions()
                .forEach(suggestion -> result(results.addObject().put("ruleId", FOLLOW_UP), suggestion, files));
        found.listedUnresolved().forEach(place -> result(results.addObject().put("ruleId", UNRESOLVED), place, files));
        return report;
    }

    private static void rule(ArrayNode rules, String id, String description) {
        rules.addObject().put("id", id).putObject("shortDescription").put("text", description);
    }

    private static void result(ObjectNode result, ListedPlace suggestion, WorkingFiles files) {

        Place place = suggestion.place();
        result.put("level", suggestion.flagged() ? "warning" : "note");
        result.putObject("message").put("text", plainText(suggestion.reason()));
        result.putObject("properties")
                .put("kind", place.kind().label())
                .put("confidence", suggestion.confidence())
                .put("flagged", suggestion.flagged())
                .put("certainty", suggestion.certainty())
                .put("changeId", suggestion.changeId().orElse(null));

        LineNumbers lines = LineNumbers.of(place.range());
        ObjectNode physical = result.putArray("locations").addObject().putObject("physicalLocation");
        artifact(physical, place.path());
        physical.putObject("region")
                .put("startLine", Math.max(lines.start(), 1))
                .put("endLine", Math.max(lines.end(), 1));

        ArrayNode fixes = result.putArray("fixes");
        for (ListedPlace.Fix option : suggestion.fixes()) {
            ObjectNode fix = fixes.addObject();
            fix.putObject("properties").put("confidence", option.confidence());
            ArrayNode changes = fix.putArray("artifactChanges");
            option.changes().files().forEach(patch -> change(changes.addObject(), patch, files));
        }
    }

    private static void change(ObjectNode change, FilePatch patch, WorkingFiles files) {
        artifact(change, patch.path());
        RawText file = files.read(patch).raw();
        ArrayNode replacements = change.putArray("replacements");
        for (Replacement each : patch.withImports()) {
            Splice splice = file.splice(each);
            ObjectNode replacement = replacements.addObject();
            replacement
                    .putObject("deletedRegion")
                    .put("startLine", splice.startLine() + 1)
                    .put("startColumn", splice.startColumn() + 1)
                    .put("endLine", splice.endLine() + 1)
                    .put("endColumn", splice.endColumn() + 1);
            replacement.putObject("insertedContent").put("text", splice.text());
        }
    }

    private static void artifact(ObjectNode parent, String path) {
        String uri = Stream.of(path.split("/", -1))
                .map(part -> URLEncoder.encode(part, UTF_8).replace("+", "%20"))
                .collect(Collectors.joining("/"));
        parent.putObject("artifactLocation").put("uri", uri).put("uriBaseId", ROOT);
    }

    /** In a SARIF message, brackets make links and braces make placeholders, and file names can hold both. */
    private static String plainText(String text) {
        return text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
    }
}
