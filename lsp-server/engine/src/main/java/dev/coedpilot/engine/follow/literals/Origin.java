package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.history.Edit;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The edits that made one change.
 *
 * @param cause the latest of those in the most telling kind of file
 */
record Origin(Edit cause, Role role, List<Edit> edits) {
    static Origin of(List<Edit> edits, FollowInput input) {
        Function<Edit, Role> role = edit -> new Line(input.now(), edit.path(), 0).role();
        Edit cause = edits.stream().min(Comparator.comparing(role)).orElseThrow();
        return new Origin(cause, role.apply(cause), edits);
    }

    /** With the edits that made the same change to other texts. */
    Origin among(List<Edit> alike) {
        return new Origin(cause, role, alike);
    }

    /** What they say about a line that has yet to follow. The set is the caller's to add to. */
    Set<Clue> cluesFor(Line line) {
        Set<Clue> clues = EnumSet.noneOf(Clue.class);
        if (!role.defines()) {
            clues.add(role == Role.TEST ? Clue.FROM_TEST : Clue.FROM_DOCS);
        }
        if (edits.size() > 1) {
            clues.add(Clue.REPEATED);
        }
        if (edits.stream()
                        .anyMatch(edit ->
                                edit.path().equals(line.path()) && edit.range().end() <= line.number())
                && edits.stream()
                        .anyMatch(edit ->
                                edit.path().equals(line.path()) && edit.range().start() > line.number())) {
            clues.add(Clue.PASSED_OVER);
        }
        return clues;
    }
}
