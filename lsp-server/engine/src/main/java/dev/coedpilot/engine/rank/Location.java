package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.Place;
import java.util.Optional;

/**
 * A place that may need a change.
 *
 * @param flagged whether it is sure enough to interrupt someone
 * @param reason what ties it to the user's work, in a sentence
 * @param cause the edit that the reason names
 */
public record Location(Place place, double confidence, boolean flagged, String reason, Optional<Edit> cause) {
    public Location unflagged() {
        return new Location(place, confidence, /* flagged= */ false, reason, cause);
    }
}
