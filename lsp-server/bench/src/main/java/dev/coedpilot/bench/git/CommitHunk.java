package dev.coedpilot.bench.git;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.List;

/** One hunk: a place, and the lines that the commit puts there. */
public record CommitHunk(Place place, List<String> lines) {
    /** Whether a place points to it: they overlap by more than half (Dice), or are insertions within a line. */
    public boolean isHitBy(Place other) {
        if (!other.path().equals(place.path()) || other.kind() != place.kind()) {
            return false;
        }
        LineRange own = place.range();
        LineRange range = other.range();
        int shared = Math.min(own.end(), range.end()) - Math.max(own.start(), range.start());
        return own.isEmpty() ? own.distanceTo(range) <= 1 : 2.0 * shared / (own.size() + range.size()) > 0.5;
    }

    /** Where it is once another hunk is done. */
    CommitHunk after(CommitHunk done) {
        LineRange range = done.place.range();
        return place.path().equals(done.place.path()) && place.range().start() >= range.end()
                ? new CommitHunk(
                        new Place(place.path(), place.range().movedBy(done.lines.size() - range.size())), lines)
                : this;
    }
}
