package dev.coedpilot.server.finish;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.CheckedMatches;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.backend.Engine;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.ListedRepetition;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.report.Remarks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes the texts for all matches of a repeated change. That needs no model. */
public record Repetitions(Engine engine, PredictionInput input, WorkingFiles files) {
    /** @throws BadInputException if there is none */
    public ListedRepetition find(String id) {
        List<ListedRepetition> all =
                ListedRepetition.of(engine.predict(predictor -> predictor.repetitions(input, Cancellation.NEVER)));
        return all.stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no repeated change " + id
                        + (all.isEmpty()
                                ? "; it takes a rewrite that you made twice, and a place with all that those edits share"
                                : ", only "
                                        + Printable.some(all.stream()
                                                .map(ListedRepetition::id)
                                                .toList()))));
    }

    /** Those that pass the gate. It tells of the others. */
    public List<ListedPlace> matches(ListedRepetition change, Consumer<String> notes) {
        CheckedMatches checked =
                engine.predict(predictor -> predictor.check(change.repetition(), input, Cancellation.NEVER));
        Map<String, String> objections = new HashMap<>();
        checked.fix()
                .files()
                .forEach(patch -> files.objection(new ChangeSet(List.of(patch)))
                        .ifPresent(why -> objections.put(patch.path(), why)));
        CheckedMatches kept = checked.without(objections);
        Remarks.leftOut(kept.leftOut()).forEach(notes);
        Remarks.beyond(change.repetition()).forEach(notes);
        return kept.passed().stream()
                .map(each -> ListedPlace.match(each, change.id()))
                .toList();
    }
}
