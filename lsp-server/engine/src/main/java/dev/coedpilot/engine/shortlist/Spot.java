package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;

/** One line of a file, and with it the gap that follows. */
public record Spot(String path, int line) {
    /** The line that a place starts at, or follows. */
    public static Spot of(Place place) {
        LineRange range = place.range();
        return new Spot(place.path(), range.isEmpty() ? Math.max(range.start() - 1, 0) : range.start());
    }

    public Place asLine() {
        return new Place(path, new LineRange(line, line + 1));
    }

    public Place asGap() {
        return new Place(path, LineRange.gapBefore(line + 1));
    }

    public Spot movedBy(int lines) {
        return new Spot(path, line + lines);
    }
}
