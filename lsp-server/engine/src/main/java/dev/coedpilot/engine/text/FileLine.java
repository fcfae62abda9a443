package dev.coedpilot.engine.text;

/** One line of a file, and with it the gap that follows. */
public record FileLine(String path, int line) {
    /** The line that a place starts at, or follows. */
    public static FileLine of(Place place) {
        LineRange range = place.range();
        return new FileLine(place.path(), range.isEmpty() ? Math.max(range.start() - 1, 0) : range.start());
    }

    public Place asLine() {
        return new Place(path, new LineRange(line, line + 1));
    }

    public Place asGap() {
        return new Place(path, LineRange.gapBefore(line + 1));
    }

    public FileLine movedBy(int lines) {
        return new FileLine(path, line + lines);
    }
}
