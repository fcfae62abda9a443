package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of a text that a merge has left in conflict. They are neither an edit nor a place.
 *
 * @param ranges from the top down, each with its markers
 */
public record Conflicts(List<LineRange> ranges) {
    /** Git labels every marker but the separator, which sets them apart from the underlines of headings. */
    private static final Pattern MARKER = Pattern.compile("(<{3,}+|>{3,}+|\\|{3,}+) \\S.*|(={3,}+)", Pattern.DOTALL);

    /** Git's own. A shorter marker counts only in a whole conflict, since a Python prompt looks like one. */
    private static final int USUAL_SIZE = 7;

    /** @param size the same for all markers of one conflict */
    private record Marker(int line, char sign, int size) {}

    public Conflicts {
        ranges = List.copyOf(ranges);
    }

    /** Of a conflict that has lost a marker, it takes what lies between the others. */
    public static Conflicts in(Text text) {
        List<Marker> markers = markers(text.lines());
        List<LineRange> ranges = new ArrayList<>();
        int next = 0;
        while (next < markers.size()) {
            int last = lastOfConflict(markers, next);
            if (last >= next) {
                ranges.add(new LineRange(
                        markers.get(next).line(), markers.get(last).line() + 1));
            }
            next = Math.max(last, next) + 1;
        }
        return new Conflicts(ranges);
    }

    /** The index of the marker that ends the conflict which another starts, or -1 if that starts none. */
    private static int lastOfConflict(List<Marker> markers, int first) {
        Marker start = markers.get(first);
        boolean isUsual = start.size() >= USUAL_SIZE;
        if (start.sign() == '=') {
            Marker below = markers.get(Math.min(first + 1, markers.size() - 1));
            return isUsual && below.sign() == '>' && below.size() == start.size() ? first + 1 : -1;
        }
        int separator = -1;
        for (int index = first + 1; index < markers.size() && start.sign() != '>'; index++) {
            Marker marker = markers.get(index);
            if (marker.size() != start.size()) {
                continue;
            }
            if (marker.sign() == '<' || marker.sign() == start.sign()) {
                break;
            }
            if (marker.sign() == '>' && (isUsual || (separator >= 0 && start.sign() == '<'))) {
                return index;
            }
            separator = separator < 0 && marker.sign() == '=' ? index : separator;
        }
        return isUsual ? Math.max(separator, first) : -1;
    }

    private static List<Marker> markers(List<String> lines) {
        List<Marker> markers = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.length() >= 3 && "<|=>".indexOf(line.charAt(0)) >= 0 && line.charAt(0) == line.charAt(2)) {
                Matcher marker = MARKER.matcher(line);
                if (marker.matches()) {
                    markers.add(new Marker(index, line.charAt(0), Math.max(marker.end(1), marker.end(2))));
                }
            }
        }
        return markers;
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    /** Whether a range shares a line with one of them, or is a gap inside it. */
    public boolean collideWith(LineRange range) {
        return Collections.binarySearch(
                        ranges,
                        range,
                        (own, wanted) -> own.collidesWith(wanted) ? 0 : own.end() <= wanted.start() ? -1 : 1)
                >= 0;
    }

    /** Whether a fix for this text may do that: it stays out of the conflicts, and writes no marker. */
    public boolean allow(Replacement replacement) {
        return !collideWith(replacement.range())
                && in(new Text(replacement.lines())).isEmpty()
                // Beside a conflict, a short marker or a separator is a copy of its own.
                && (isEmpty() || markers(replacement.lines()).isEmpty());
    }
}
