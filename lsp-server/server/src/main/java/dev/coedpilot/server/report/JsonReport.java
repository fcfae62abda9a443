package dev.coedpilot.server.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.symbols.KnownChange;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/** Suggestions for programs. */
public final class JsonReport {
    private JsonReport() {}

    public static ObjectNode of(Results results) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        putSuggestions(report, results.listedSuggestions());
        putChanges(report, results);
        ArrayNode unresolved = report.putArray("unresolved");
        results.listedUnresolved()
                .forEach(each -> putLines(
                                unresolved.addObject().put("path", each.place().path()),
                                each.place().range())
                        .put("changeId", each.changeId().orElseThrow())
                        .put("reason", each.reason()));
        ArrayNode withoutText = report.putArray("withoutText");
        results.listedWithoutText()
                .forEach(each -> putLines(
                                withoutText
                                        .addObject()
                                        .put("path", each.place().path())
                                        .put("kind", each.place().kind().label()),
                                each.place().range())
                        .put("confidence", each.confidence())
                        .put("reason", each.reason()));
        return report;
    }

    static void putSuggestions(ObjectNode report, List<ListedPlace> suggestions) {
        ArrayNode list = report.putArray("suggestions");
        for (ListedPlace suggestion : suggestions) {
            Place place = suggestion.place();
            ArrayNode options = putLines(
                            list.addObject()
                                    .put("path", place.path())
                                    .put("kind", place.kind().label()),
                            place.range())
                    .put("confidence", suggestion.confidence())
                    .put("flagged", suggestion.flagged())
                    .put("certainty", suggestion.certainty())
                    .put("changeId", suggestion.changeId().orElse(null))
                    .put("reason", suggestion.reason())
                    .putArray("options");
            suggestion.fixes().forEach(fix -> putFix(options.addObject(), fix));
        }
    }

    static void putChanges(ObjectNode report, Results results) {
        ArrayNode list = report.putArray("changes");
        for (ListedChange change : results.changes()) {
            KnownChange known = change.known();
            ObjectNode entry = addChange(list, change.id(), "known", known.summary(), known.origin(), change.places());
            known.needs().forEach(entry.putArray("needs")::add);
            known.newPath().ifPresent(path -> entry.put("newPath", path));
            ArrayNode readOnly = entry.putArray("readOnly");
            known.readOnlyUses()
                    .forEach((path, count) ->
                            readOnly.addObject().put("path", path).put("places", count));
        }
        for (ListedRepetition change : results.repeated()) {
            Repetition repetition = change.repetition();
            ObjectNode entry = addChange(
                    list,
                    change.id(),
                    "guessed",
                    repetition.summary(),
                    repetition.origin(),
                    change.matches().size());
            entry.putArray("needs");
            entry.putArray("readOnly");
        }
    }

    private static ObjectNode addChange(
            ArrayNode list, String id, String certainty, String summary, FileLine origin, int places) {
        return list.addObject()
                .put("id", id)
                .put("certainty", certainty)
                .put("summary", summary)
                .put("path", origin.path())
                .put("line", origin.line() + 1)
                .put("places", places);
    }

    private static void putFix(ObjectNode option, ListedPlace.Fix fix) {
        ArrayNode also = option.put("text", new Text(fix.lines()).content())
                .put("confidence", fix.confidence())
                .putArray("also");
        for (FilePatch patch : fix.changes().files()) {
            patch.withImports().stream()
                    .skip(patch.equals(fix.patch()) ? 1 : 0)
                    .forEach(further ->
                            putReplacement(also.addObject().put("path", patch.path()), patch.path(), further));
        }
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
