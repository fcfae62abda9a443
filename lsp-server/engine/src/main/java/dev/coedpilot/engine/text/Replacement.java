package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** New lines for a range. */
public record Replacement(LineRange range, List<String> lines) {
    /** By their ranges. A stable sort keeps the order of insertions at one gap. */
    public static final Comparator<Replacement> TOP_DOWN =
            Comparator.<Replacement>comparingInt(each -> each.range.start()).thenComparingInt(each -> each.range.end());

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
        List<Replacement> topDown = parts.stream().sorted(TOP_DOWN).toList();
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
}
