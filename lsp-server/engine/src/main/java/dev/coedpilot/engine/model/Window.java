package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Consecutive lines of a file as it is now. */
public record Window(String path, List<Line> lines) {
    /** The model sees an empty line above every file, so that an insertion at the top has a line to follow. */
    public static final Line TOP = new Line("", false);

    /** @param edited whether the user has just written it */
    public record Line(String text, boolean edited) {}

    public Window {
        lines = List.copyOf(lines);
    }

    /** A range that starts the file gets {@link #TOP} as well. */
    public static Window of(String path, Text text, LineRange range, IntPredicate edited) {
        Stream<Line> own = IntStream.range(range.start(), range.end())
                .mapToObj(line -> new Line(text.line(line), edited.test(line)));
        return new Window(
                path,
                Stream.concat(range.start() == 0 ? Stream.of(TOP) : Stream.empty(), own)
                        .toList());
    }
}
