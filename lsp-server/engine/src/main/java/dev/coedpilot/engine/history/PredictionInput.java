package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.syntax.outline.Outline;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that a prediction starts from.
 *
 * @param edits latest first
 * @param description what the user says they are doing; empty if nothing
 * @param sources parses for the thread that predicts
 */
public record PredictionInput(
        Snapshot snapshot, List<Edit> edits, String description, EditorHints hints, Sources sources) {
    static final int RECENT_EDITS = 40;

    private static final int NEAR_LINES = 12;

    public PredictionInput {
        edits = List.copyOf(edits);
        description = description.strip();
    }

    public PredictionInput(Snapshot snapshot, List<Edit> edits, String description) {
        this(snapshot, edits, description, EditorHints.NONE, Sources.NONE);
    }

    public PredictionInput parsedBy(Sources other) {
        return new PredictionInput(snapshot, edits, description, hints, other);
    }

    /** It parses the file. */
    public Outline outline(String path) {
        return Outline.of(sources, path, snapshot.text(path));
    }

    public PredictionInput without(List<Place> places) {
        List<Place> barred =
                Stream.concat(hints.barred().stream(), places.stream()).toList();
        return new PredictionInput(
                snapshot,
                edits,
                description,
                new EditorHints(barred, hints.reopened(), hints.problems(), hints.settled()),
                sources);
    }

    public PredictionInput withProblems(List<Place> places) {
        return new PredictionInput(
                snapshot,
                edits,
                description,
                new EditorHints(hints.barred(), hints.reopened(), places, hints.settled()),
                sources);
    }

    public PredictionInput withSettled(Settled settled) {
        return new PredictionInput(
                snapshot,
                edits,
                description,
                new EditorHints(hints.barred(), hints.reopened(), hints.problems(), settled),
                sources);
    }

    public PredictionInput describedAs(String text) {
        return new PredictionInput(snapshot, edits, text, hints, sources);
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
                .flatMap(edit -> withoutReopened(new Place(path, edit.range())))
                .toList();
    }

    private Stream<LineRange> withoutReopened(Place written) {
        List<Place> reopened =
                hints.reopened().stream().filter(written::collidesWith).toList();
        return reopened.isEmpty()
                ? Stream.of(written.range())
                : IntStream.range(0, written.range().size())
                        .mapToObj(written.range()::line)
                        .filter(line -> !reopened.contains(new Place(written.path(), line)));
    }

    /** Nothing replaces or goes into what the user has just written, or what they have dismissed. */
    public boolean isOpenToChange(Place place) {
        return hints.barred().stream().noneMatch(place::isSameAs)
                && editedRanges(place.path()).stream()
                        .noneMatch(range -> !range.isEmpty() && range.collidesWith(place.range()));
    }

    /** The closest edit, if one is within some lines. */
    public Optional<Edit> editNear(Place place) {
        return recentEdits().stream()
                .filter(edit ->
                        edit.path().equals(place.path()) && edit.range().distanceTo(place.range()) <= NEAR_LINES)
                .min(Comparator.comparingInt(edit -> edit.range().distanceTo(place.range())));
    }

    /** The line that opens the function or class around an edit. */
    public Optional<String> declaration(Edit edit) {
        return snapshot.find(edit.path())
                .flatMap(text -> Layout.declaration(text, edit.range().start(), edit.depth())
                        .map(text::line));
    }

    public Window window(String path, LineRange range) {
        return Window.of(path, snapshot.text(path), range, editedLines(path)::get);
    }
}
