package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lines that were replaced, with the lines around them.
 *
 * @param after empty for a deletion, and in a {@link Question}
 */
public record Change(String path, List<String> above, List<String> before, List<String> below, List<String> after) {
    public static final int LINES_ABOVE = 3;
    public static final int LINES_BELOW = 2;

    public Change {
        above = List.copyOf(above);
        before = List.copyOf(before);
        below = List.copyOf(below);
        after = List.copyOf(after);
    }

    public static Change of(String path, Text text, LineRange range, List<String> after) {
        List<String> above = new ArrayList<>(text.lines(text.clamp(range.start() - LINES_ABOVE, range.start())));
        if (above.size() < LINES_ABOVE) {
            above.add(0, Window.TOP.text());
        }
        return new Change(
                path, above, text.lines(range), text.lines(text.clamp(range.end(), range.end() + LINES_BELOW)), after);
    }

    public boolean isOnlyWhiteSpace() {
        return String.join("", before)
                .replaceAll("\\s+", "")
                .equals(String.join("", after).replaceAll("\\s+", ""));
    }

    /** The lines that say what the place is about: its own, or for an insertion its neighbours. */
    public List<String> subject() {
        return before.isEmpty()
                ? Stream.concat(
                                above.stream().skip(Math.max(above.size() - 2, 0)),
                                below.stream().limit(1))
                        .toList()
                : before;
    }
}
