package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.rank.Location;
import java.util.List;
import java.util.Optional;

/**
 * A location once its options are written.
 *
 * @param options best first; none if no text is worth offering, and then the location is not flagged
 */
public record Written(Location location, List<Option> options) {
    public Optional<Suggestion> suggestion() {
        return options.isEmpty() ? Optional.empty() : Optional.of(new Suggestion(location, options));
    }
}
