package dev.coedpilot.engine.history;

import dev.coedpilot.engine.history.Trail.Mark;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/**
 * The user's changes so far. Each changed file is compared with its baseline, the text that it had before the first
 * keystroke, so any number of keystrokes in one place make one edit, and undoing them leaves none.
 */
public final class History {
    public static final History EMPTY = new History(Map.of(), 0);

    private static final int MAX_FILES = 256;

    private final Map<String, Trail> files;
    private final long clock;

    private History(Map<String, Trail> files, long clock) {
        this.files = files;
        this.clock = clock;
    }

    /** Notes that the user changed a file. Any difference from where they left it was someone else's change. */
    public History with(String path, Text before, Text after) {
        Trail trail = changedOutside(path, before).files.getOrDefault(path, Trail.at(before));
        Map<String, Trail> next = replacing(path, trail.changedTo(after, clock));
        if (next.size() > MAX_FILES) {
            next.values().remove(Collections.min(next.values(), Comparator.comparingLong(Trail::time)));
        }
        return new History(next, clock + 1);
    }

    History changedOutside(String path, Text text) {
        return rebased(path, text, Trail::rebasedOn);
    }

    History cleanedUp(String path, Text text) {
        return rebased(path, text, Trail::cleanedUp);
    }

    private History rebased(String path, Text text, BiFunction<Trail, Text, Trail> rebase) {
        Trail trail = files.get(path);
        return trail == null || trail.current().equals(text)
                ? this
                : new History(replacing(path, rebase.apply(trail, text)), clock);
    }

    /**
     * Follows the files to a snapshot.
     *
     * @param newcomers its paths that may be the new names of files that are gone
     */
    History validIn(Snapshot snapshot, Collection<String> newcomers) {
        Map<String, Trail> valid = new HashMap<>();
        files.forEach((path, trail) -> {
            Optional<Text> now = snapshot.find(path);
            if (now.orElse(Text.EMPTY).equals(trail.current())) {
                valid.put(path, trail);
            } else if (now.isPresent()) {
                valid.put(path, trail.rebasedOn(now.get()));
            } else {
                newcomers.stream()
                        .filter(other -> !files.containsKey(other)
                                && snapshot.text(other).equals(trail.current()))
                        .findFirst()
                        .ifPresent(other -> valid.put(other, trail));
            }
        });
        return withEach(valid, (path, trail) -> trail);
    }

    /** The text stays, as part of the baseline. */
    History without(BiPredicate<String, Mark> forgotten) {
        return withEach(files, (path, trail) -> trail.without(mark -> forgotten.test(path, mark)));
    }

    /** Makes one edit of the hunks that have changed since a reading of the {@link #clock}. */
    History joinedSince(long time) {
        return withEach(files, (path, trail) -> trail.sharing("E" + time, time));
    }

    long clock() {
        return clock;
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** Latest first. Changes of white space alone are left out, as they call for no follow-up. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        files.forEach((path, trail) -> {
            for (Mark mark : trail.marks()) {
                Hunk hunk = mark.hunk();
                Change change = Change.of(
                        path, trail.baseline(), hunk.before(), trail.current().lines(hunk.after()));
                if (!change.isOnlyWhiteSpace()) {
                    entries.add(new Entry(mark.id(), change, hunk.after(), mark.time()));
                }
            }
        });
        entries.sort(Entry.LATEST_FIRST);
        return entries;
    }

    /** Latest first. */
    public List<Edit> edits() {
        return Entry.edits(entries());
    }

    private Map<String, Trail> replacing(String path, Trail trail) {
        Map<String, Trail> next = new HashMap<>(files);
        next.compute(path, (unused, old) -> trail.marks().isEmpty() ? null : trail);
        return next;
    }

    private History withEach(Map<String, Trail> trails, BiFunction<String, Trail, Trail> change) {
        Map<String, Trail> next = new HashMap<>(trails);
        next.replaceAll(change);
        next.values().removeIf(trail -> trail.marks().isEmpty());
        return new History(next, clock);
    }
}
