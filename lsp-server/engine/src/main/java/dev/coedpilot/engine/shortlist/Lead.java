package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Edit;
import java.util.List;
import java.util.Optional;

/**
 * One thing to follow up, with its clues, strongest first.
 *
 * @param edit empty for the description
 */
public record Lead(Optional<Edit> edit, List<Clue> clues) {
    public Lead {
        clues = List.copyOf(clues);
    }
}
