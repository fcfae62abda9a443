package dev.coedpilot.server.finish;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.server.report.ListedPlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Picks the guessed lane's suggestions for a list. */
public final class Guesses {
    private Guesses() {}

    /**
     * All flagged ones, so that no limit hides a flag, and the best others while there is room. Best first.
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
        Consumer<Predicate<Location>> addAll = wanted -> predictor
                .suggestions(input, wanted, Cancellation.NEVER)
                .flatMap(suggestion -> safePart.apply(ListedPlace.guessed(suggestion, input.snapshot())).stream())
                .forEachOrdered(found::add);
        addAll.accept(Location::flagged);
        addAll.accept(location -> !location.flagged() && found.size() < room);
        found.sort(Comparator.comparingDouble(each -> -each.confidence()));
        return found;
    }
}
