package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.FileName;
import java.util.stream.Stream;

/**
 * A prior edit.
 *
 * @param change its context lines are those from before any edit, as in the model's training
 * @param range where its new lines are now
 * @param age 0 for the latest edit
 */
public record Edit(Change change, LineRange range, int age) {
    public String path() {
        return change.path();
    }

    /** Whether it is a new file. That was written at some time, rather than just now, and may need follow-ups itself. */
    public boolean createsFile() {
        return change.createsFile();
    }

    /** The indentation of its outermost line. */
    public int depth() {
        return Stream.concat(change.after().stream(), change.before().stream())
                .filter(line -> !line.isBlank())
                .mapToInt(Layout::depth)
                .min()
                .orElse(0);
    }

    /** As in {@code Order.java:12}. */
    public String place() {
        return FileName.of(path()).name() + ":" + (range.start() + 1);
    }
}
