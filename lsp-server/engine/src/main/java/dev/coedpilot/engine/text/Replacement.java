package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** New lines for a range. */
public record Replacement(LineRange range, List<String> lines) {
    public Replacement {
        lines = List.copyOf(lines);
    }

    /** The fewest lines in one run that turn one text into another. */
    public static Replacement between(Text before, Text after) {
        int shortest = Math.min(before.size(), after.size());
        int top = 0;
        while (top < shortest && before.line(top).equals(after.line(top))) {
            top++;
        }
        int bottom = 0;
        while (top + bottom < shortest
                && before.line(before.size() - 1 - bottom).equals(after.line(after.size() - 1 - bottom))) {
            bottom++;
        }
        return new Replacement(
                new LineRange(top, before.size() - bottom), after.lines(new LineRange(top, after.size() - bottom)));
    }

    /** One that does the work of several, none of which collide, and keeps the lines between them. */
    public static Replacement spanning(List<Replacement> parts, Text text) {
        List<Replacement> topDown = parts.stream()
                .sorted(Comparator.<Replacement>comparingInt(part -> part.range.start())
                        .thenComparingInt(part -> part.range.end()))
                .toList();
        int start = topDown.get(0).range.start();
        int end = start;
        List<String> lines = new ArrayList<>();
        for (Replacement part : topDown) {
            lines.addAll(text.lines(new LineRange(end, part.range.start())));
            lines.addAll(part.lines);
            end = part.range.end();
        }
        return new Replacement(new LineRange(start, end), lines);
    }

    /** Insertions at one gap go together; anything else that collides does not. */
    public boolean clashesWith(Replacement other) {
        return equals(other) || (range.collidesWith(other.range) && !(range.isEmpty() && other.range.isEmpty()));
    }
}
