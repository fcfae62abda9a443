package dev.coedpilot.server.finish;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.ListedPlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Picks the guessed lane's suggestions for a list. */
public final class Guesses {
    private Guesses() {}

    /**
     * All flagged ones, so that no limit hides a flag, and the best others while there is room. Best first.
     *
     * @param room how many the list can take; 0 for the flagged ones alone
     */
    public static List<ListedPlace> of(Predictor predictor, PredictionInput input, int room, WorkingFiles files) {
        List<Suggestion> found = new ArrayList<>();
        Consumer<Predicate<Location>> addAll = wanted -> predictor
                .suggestions(input, wanted, Cancellation.NEVER)
                .flatMap(suggestion -> files.storable(suggestion).stream())
                .forEachOrdered(found::add);
        addAll.accept(Location::flagged);
        addAll.accept(location -> !location.flagged() && found.size() < room);
        found.sort(Comparator.comparingDouble(each -> -each.location().confidence()));
        return ListedPlace.guessed(found, files.snapshot());
    }
}
