package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What resolved names have settled, so that it needs no guess.
 *
 * @param flagged the places that are flagged already, but have no text
 */
public record Settled(List<Place> flagged, List<Namesakes> namesakes) {
    public static final Settled NOTHING = new Settled(List.of(), List.of());

    /** Whether a guess takes another declaration for the changed one. */
    public boolean refutes(Place place, Optional<Edit> cause) {
        return explaining(place, cause).anyMatch(each -> !each.isLocal());
    }

    public boolean allowsFlag(Place place, Optional<Edit> cause) {
        return explaining(place, cause).findAny().isEmpty() && flagged.stream().noneMatch(place::collidesWith);
    }

    private Stream<Namesakes> explaining(Place place, Optional<Edit> cause) {
        return cause.stream().flatMap(edit -> namesakes.stream().filter(each -> each.explain(place, edit)));
    }
}
