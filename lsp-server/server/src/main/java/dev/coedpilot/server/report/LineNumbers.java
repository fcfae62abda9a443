package dev.coedpilot.server.report;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;

/** A place as users count it. For an insertion both numbers name the line that it follows; 0 is the top of the file. */
public record LineNumbers(int start, int end) {
    public static LineNumbers of(LineRange range) {
        return new LineNumbers(range.isEmpty() ? range.start() : range.start() + 1, range.end());
    }

    /** As in {@code loans.py:7-9}. */
    public static String name(Place place) {
        return place.path() + of(place.range()).suffix();
    }

    /** To follow a path, as in {@code :7-9}. */
    public String suffix() {
        return ":" + Math.max(start, 1) + (end > start ? "-" + end : "");
    }
}
