package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.stream.Stream;

/** A file's whole text before and after a change. */
public record FileChange(String path, Text before, Text after) {
    /** Whether a later text of the file has all of it, whatever else has changed. */
    public boolean isMadeIn(Text now) {
        List<Hunk> hunks = Diff.between(before, after).hunks();
        // Among equal lines a change can seem both made and not made.
        return !keepsAll(before, hunks.stream().map(Hunk::before), now)
                && keepsAll(after, hunks.stream().map(Hunk::after), now);
    }

    private static boolean keepsAll(Text then, Stream<LineRange> ranges, Text now) {
        Diff since = Diff.between(then, now);
        return ranges.allMatch(range -> since.follow(range).isPresent());
    }
}
