package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import java.util.List;

/** A location with one option or more, best first. */
public record Suggestion(Location location, List<Option> options) {
    public Suggestion {
        options = List.copyOf(options);
    }

    public Place place() {
        return location.place();
    }

    public Option best() {
        return options.get(0);
    }
}
