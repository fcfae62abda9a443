package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * All that a prediction starts from.
 *
 * @param edits latest first
 * @param description what the user says they are doing; empty if nothing
 * @param dismissed the places that the user wants left alone
 */
public record Moment(Snapshot snapshot, List<Edit> edits, String description, List<Place> dismissed) {
    private static final int RECENT_EDITS = 40;

    public Moment {
        edits = List.copyOf(edits);
        description = description.strip();
        dismissed = List.copyOf(dismissed);
    }

    public Moment(Snapshot snapshot, List<Edit> edits, String description) {
        this(snapshot, edits, description, List.of());
    }

    public Moment without(List<Place> places) {
        return new Moment(snapshot, edits, description, places);
    }

    /** The edits that predictions follow up. Their number is bounded, so that a huge change costs no more time. */
    public List<Edit> recentEdits() {
        return edits.subList(0, Math.min(edits.size(), RECENT_EDITS));
    }

    /** The lines of a file that the user has just written. */
    public BitSet editedLines(String path) {
        BitSet lines = new BitSet();
        editedRanges(path).forEach(range -> lines.set(range.start(), range.end()));
        return lines;
    }

    public List<LineRange> editedRanges(String path) {
        return edits.stream()
                .filter(edit -> edit.path().equals(path) && !edit.createsFile())
                .map(Edit::range)
                .toList();
    }

    /** Nothing replaces or goes into what the user has just written, or what they have dismissed. */
    public boolean isOpenToChange(Place place) {
        return dismissed.stream().noneMatch(place::isSameAs)
                && editedRanges(place.path()).stream()
                        .noneMatch(range -> !range.isEmpty() && range.collidesWith(place.range()));
    }

    /** The line that opens the function or class around an edit. */
    public Optional<String> heading(Edit edit) {
        return snapshot.find(edit.path())
                .flatMap(text ->
                        Layout.heading(text, edit.range().start(), edit.depth()).map(text::line));
    }

    public Window window(String path, LineRange range) {
        return Window.of(path, snapshot.text(path), range, editedLines(path)::get);
    }
}
