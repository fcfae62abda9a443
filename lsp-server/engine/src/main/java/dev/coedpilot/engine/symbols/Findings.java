package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Namesakes;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.history.Settled;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * What the known lane found. It is a plain value, which holds no trees.
 *
 * @param changes those that have a place, if only in a file that is never changed
 * @param places by their first changes, and then by path and line
 * @param fix the safe texts of all changes together
 * @param namesakes also of the changes that are finished
 * @param notes sentences about what could not be followed
 */
public record Findings(
        List<KnownChange> changes,
        List<KnownPlace> places,
        ChangeSet fix,
        List<Namesakes> namesakes,
        List<String> notes) {
    public static final Findings NONE =
            new Findings(List.of(), List.of(), new ChangeSet(List.of()), List.of(), List.of());

    /** With those that another change broke first. */
    public List<KnownPlace> placesOf(KnownChange change) {
        return places.stream()
                .filter(place -> place.changeKeys().contains(change.key()))
                .toList();
    }

    /**
     * The places in the order in which the user is likeliest to get to them: first those in the file of the latest edit,
     * the nearest to it first.
     *
     * @param edits latest first
     */
    public List<KnownPlace> nearestFirst(List<Edit> edits) {
        if (edits.isEmpty()) {
            return places;
        }
        Edit latest = edits.get(0);
        return places.stream()
                .sorted(Comparator.comparingInt(each -> each.place().path().equals(latest.path())
                        ? each.place().range().distanceTo(latest.range())
                        : Integer.MAX_VALUE))
                .toList();
    }

    /**
     * The input for the guessed lane. It leaves alone the places that have a fix, flags no unresolved one a second time,
     * and does not follow a change to what only has the same name.
     */
    public PredictionInput narrow(PredictionInput input) {
        Function<Boolean, List<Place>> having = hasFix -> places.stream()
                .filter(each -> each.fix().isPresent() == hasFix)
                .map(KnownPlace::place)
                .toList();
        return input.without(having.apply(true)).withSettled(new Settled(having.apply(false), namesakes));
    }
}
