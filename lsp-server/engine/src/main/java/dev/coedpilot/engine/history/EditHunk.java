package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One hunk of the history.
 *
 * @param id shared by the hunks of a refactoring
 * @param range where its new lines are now
 * @param time counts the user's changes
 */
public record EditHunk(String id, Change change, LineRange range, long time) {
    static final Comparator<EditHunk> LATEST_FIRST = Comparator.comparingLong(EditHunk::time)
            .thenComparingInt(entry -> entry.range.start())
            .reversed();

    public Place place() {
        return new Place(change.path(), range);
    }

    static List<Edit> edits(List<EditHunk> entries) {
        return IntStream.range(0, entries.size())
                .mapToObj(age -> new Edit(entries.get(age).change, entries.get(age).range, age))
                .toList();
    }
}
