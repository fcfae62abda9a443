package dev.coedpilot.server.session.known;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.UnfinishedChange;
import java.util.List;
import java.util.Optional;

/**
 * What the known lane found, as the session shows it.
 *
 * @param flags without the dismissed places and the line that is being typed
 * @param notes sentences about what could not be followed or changed, safe to show
 * @param guessing what is left for the guessed lane
 */
public record KnownResult(
        List<Flag> flags, List<UnfinishedChange> changes, List<String> notes, PredictionInput guessing) {

    /** The flag that has a fix for exactly these lines. */
    public Optional<Flag> fixedAt(Place place) {
        return flags.stream()
                .filter(flag -> !flag.isUnresolved() && flag.anchor().place().equals(place))
                .findFirst();
    }
}
