package dev.coedpilot.bench.finish;

import dev.coedpilot.bench.finish.cases.Checkout;
import dev.coedpilot.bench.finish.cases.EditCase;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * @param applied the project after one {@code --apply}
 * @param notes what the lane could not follow, or how it failed
 */
record LaneResult(List<Flag> flags, Map<String, Text> applied, List<String> notes) {
    /** @param place for an insertion the lines on both sides of it */
    record Flag(Place place, String reason) {
        static Flag of(KnownPlace known) {
            LineRange range = known.place().range();
            LineRange lines = range.isEmpty() ? new LineRange(Math.max(range.start() - 1, 0), range.end() + 1) : range;
            return new Flag(new Place(known.place().path(), lines), known.reason());
        }
    }

    /** A lane that throws has found nothing, so one fault does not cost the other cases. */
    static LaneResult of(Checkout checkout, EditCase edit) {
        Map<String, Text> files = edit.edited().over(checkout.files());
        KnownInput input = new KnownInput(
                new Snapshot(checkout.files()),
                new Snapshot(files),
                () -> Snapshot.EMPTY,
                "",
                edit.values(),
                List.of());
        Finished finished;
        try {
            finished = new KnownLane(checkout.sources()).finish(input, Cancellation.NEVER);
        } catch (RuntimeException e) {
            return new LaneResult(
                    List.of(),
                    files,
                    List.of("it threw " + e
                            + Stream.of(e.getStackTrace())
                                    .limit(5)
                                    .map(frame -> "\n    at " + frame)
                                    .collect(Collectors.joining())));
        }
        finished.changes()
                .files()
                .forEach(patch -> files.put(patch.path(), patch.change().after()));
        finished.newPaths().forEach((path, newPath) -> files.put(newPath, files.remove(path)));
        return new LaneResult(
                finished.found().places().stream().map(Flag::of).toList(),
                files,
                finished.found().notes());
    }
}
