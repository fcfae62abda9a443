package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;

/** A location with one option or more, best first. */
public record Suggestion(Location location, List<Option> options) {
    public Suggestion {
        options = List.copyOf(options);
    }

    public Place place() {
        return location.place();
    }

    /** What one of its options changes in the project for which it was made. */
    public ChangeSet fix(Option option, Snapshot project) {
        return ChangeSet.of(place(), project.text(place().path()), option).orElseThrow();
    }

    public Option best() {
        return options.get(0);
    }
}
