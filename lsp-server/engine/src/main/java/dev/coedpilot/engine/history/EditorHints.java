package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Place;
import java.util.List;

/**
 * What an editor and the known lane know about places, beyond the text.
 *
 * @param barred those to leave alone: dismissed ones, conflicts, and the line being typed
 * @param reopened lines that the user wrote, but that a later edit has left behind
 * @param problems lines with a new compiler error
 */
public record EditorHints(List<Place> barred, List<Place> reopened, List<Place> problems, Settled settled) {
    public static final EditorHints NONE = new EditorHints(List.of(), List.of(), List.of(), Settled.NOTHING);

    public EditorHints {
        barred = List.copyOf(barred);
        reopened = List.copyOf(reopened);
        problems = List.copyOf(problems);
    }
}
