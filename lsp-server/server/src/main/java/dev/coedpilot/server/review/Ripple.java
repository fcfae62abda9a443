package dev.coedpilot.server.review;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the other places that the fixes of review comments call for changing. */
public final class Ripple {
    private Ripple() {}

    /**
     * The flagged ones, best first. Each fix is followed up alone, with its comment as the description.
     *
     * @param files without the fixes, whose lines the result counts too
     * @param resolutions none of whose fixes collide
     */
    public static List<Suggestion> of(List<Resolution> resolutions, Snapshot files, Predictor predictor) {
        List<Suggestion> found = new ArrayList<>();
        for (Resolution resolution : resolutions) {
            if (resolution.revision().best().isPresent()) {
                found.addAll(of(resolution, files, predictor));
            }
        }
        found.sort(
                Comparator.comparingDouble(suggestion -> -suggestion.location().confidence()));
        List<Place> taken = resolutions.stream()
                .flatMap(resolution -> resolution.parts().stream()
                        .map(part -> new Place(resolution.remark().path(), part.range())))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Suggestion> kept = new ArrayList<>();
        for (Suggestion suggestion : found) {
            if (taken.stream().noneMatch(suggestion.place()::collidesWith)) {
                taken.add(suggestion.place());
                kept.add(suggestion);
            }
        }
        return kept;
    }

    private static List<Suggestion> of(Resolution resolution, Snapshot files, Predictor predictor) {
        Remark remark = resolution.remark();
        Text revised = resolution.revision().appliedTo(remark.code());
        Map<String, Text> after = new HashMap<>(files.files());
        after.put(remark.path(), revised);
        Moment moment = new Moment(
                new Snapshot(after),
                History.EMPTY.with(remark.path(), remark.code(), revised).edits(),
                remark.comment().excerpt());
        Diff back = Diff.between(revised, remark.code());
        return predictor
                .suggestions(moment, Location::flagged, Cancellation.NEVER)
                .flatMap(suggestion -> suggestion.place().path().equals(remark.path())
                        ? back.follow(suggestion.place().range()).map(range -> moved(suggestion, range)).stream()
                        : Stream.of(suggestion))
                .toList();
    }

    private static Suggestion moved(Suggestion suggestion, LineRange range) {
        Location old = suggestion.location();
        return new Suggestion(
                new Location(
                        new Place(old.place().path(), range),
                        old.confidence(),
                        old.flagged(),
                        old.reason(),
                        old.cause()),
                suggestion.options());
    }
}
