package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.BitSet;
import java.util.List;

/**
 * All that a prediction starts from.
 *
 * @param edits latest first
 * @param description what the user says they are doing; empty if nothing
 */
public record Moment(Snapshot snapshot, List<Edit> edits, String description) {
    private static final int RECENT_EDITS = 40;

    public Moment {
        edits = List.copyOf(edits);
        description = description.strip();
    }

    /** The edits that predictions follow up. Their number is bounded, so that a huge change costs no more time. */
    public List<Edit> recentEdits() {
        return edits.subList(0, Math.min(edits.size(), RECENT_EDITS));
    }

    /** The lines of a file that the user has just written. */
    public BitSet editedLines(String path) {
        BitSet lines = new BitSet();
        edits.stream()
                .filter(edit -> edit.path().equals(path) && !edit.createsFile())
                .forEach(edit -> lines.set(edit.range().start(), edit.range().end()));
        return lines;
    }

    public Window window(String path, LineRange range) {
        return Window.of(path, snapshot.text(path), range, editedLines(path)::get);
    }
}
