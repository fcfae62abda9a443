package dev.coedpilot.engine.context;

import dev.coedpilot.engine.history.Edit;
import java.util.List;
import java.util.Optional;

/**
 * An edit or the description, with its clues, strongest first.
 *
 * @param edit empty for the description
 */
public record ClueSource(Optional<Edit> edit, List<Clue> clues) {
    public ClueSource {
        clues = List.copyOf(clues);
    }
}
