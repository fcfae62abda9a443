package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.generate.NameChange;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.report.Printable;
import java.util.Optional;

/**
 * A flagged location with its fixes.
 *
 * @param cause the edit that its reason names
 * @param names what its best fix does to them
 */
record Flag(String id, Suggestion suggestion, Anchor anchor, Optional<Anchor> cause, NameChange names) {
    static Flag of(String id, Suggestion suggestion, Moment moment) {
        Anchor anchor = Anchor.of(suggestion.place(), moment);
        return new Flag(
                id,
                suggestion,
                anchor,
                suggestion
                        .location()
                        .cause()
                        .filter(edit -> moment.snapshot().find(edit.path()).isPresent())
                        .map(edit -> Anchor.of(new Place(edit.path(), edit.range()), moment)),
                NameChange.between(
                        anchor.text().lines(anchor.place().range()),
                        suggestion.best().lines()));
    }

    String path() {
        return anchor.path();
    }

    String reason() {
        return Printable.line(suggestion.location().reason());
    }

    /** Whether someone who wants one of the two would want the other: they have one cause, or change the same names. */
    boolean goesWith(Flag other) {
        return equals(other)
                || (cause.isPresent() && cause.map(Anchor::place).equals(other.cause.map(Anchor::place)))
                || (!names.isEmpty() && names.equals(other.names));
    }
}
