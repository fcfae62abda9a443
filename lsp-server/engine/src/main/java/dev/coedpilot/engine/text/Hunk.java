package dev.coedpilot.engine.text;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of changed lines: where it was in the old text, and where it is in the new. */
public record Hunk(LineRange before, LineRange after) {
    /** One hunk for each line if both sides are as long, and otherwise itself. */
    public Stream<Hunk> lineByLine() {
        return before.size() != after.size()
                ? Stream.of(this)
                : IntStream.range(0, before.size()).mapToObj(line -> new Hunk(before.line(line), after.line(line)));
    }
}
