package dev.coedpilot.server.finish;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Prediction;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.server.report.ListedPlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Picks the guessed lane's suggestions for a list. */
public final class Guesses {
    private Guesses() {}

    /**
     * All flagged ones, so that no limit hides a flag, and while there is room the best others. Best first. One that
     * loses its flag for want of a good text is among them even if it has none at all.
     *
     * @param room how many the list can take; 0 for the flagged ones alone
     * @param safePart leaves out the fixes that may not be offered
     */
    public static List<ListedPlace> of(
            Predictor predictor,
            PredictionInput input,
            int room,
            Function<ListedPlace, Optional<ListedPlace>> safePart) {
        List<ListedPlace> found = new ArrayList<>();
        Prediction prediction = predictor.predict(input, Scope.PROJECT, Cancellation.NEVER);
        Function<Suggestion, Optional<ListedPlace>> listed =
                suggestion -> safePart.apply(ListedPlace.guessed(suggestion, input.snapshot()));
        predictor
                .written(prediction, Location::flagged, Cancellation.NEVER)
                .filter(each -> each.location().flagged() || room > 0)
                .flatMap(each -> each
                        .suggestion()
                        .map(listed)
                        .orElseGet(() -> Optional.of(ListedPlace.withoutText(each.location())))
                        .stream())
                .forEachOrdered(found::add);
        predictor
                .written(prediction, location -> !location.flagged() && found.size() < room, Cancellation.NEVER)
                .flatMap(each -> each.suggestion().flatMap(listed).stream())
                .forEachOrdered(found::add);
        found.sort(Comparator.comparingDouble(each -> -each.confidence()));
        return found;
    }
}
