package dev.coedpilot.engine.history;

import dev.coedpilot.engine.history.FileEdits.Mark;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.syntax.Sources;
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
    public static final History EMPTY = of(new Formatting(Sources.NONE));

    private static final int MAX_FILES = 256;

    private final Map<String, FileEdits> files;
    private final long clock;
    private final Formatting formatting;

    private History(Map<String, FileEdits> files, long clock, Formatting formatting) {
        this.files = files;
        this.clock = clock;
        this.formatting = formatting;
    }

    static History of(Formatting formatting) {
        return new History(Map.of(), 0, formatting);
    }

    /** Notes that the user changed a file. Any difference from where they left it was someone else's change. */
    public History with(String path, Text before, Text after) {
        FileEdits fileEdits = changedOutside(path, before).files.getOrDefault(path, FileEdits.at(before));
        Map<String, FileEdits> next = replacing(path, fileEdits.changedTo(after, clock));
        if (next.size() > MAX_FILES) {
            next.values().remove(Collections.min(next.values(), Comparator.comparingLong(FileEdits::time)));
        }
        return new History(next, clock + 1, formatting);
    }

    History changedOutside(String path, Text text) {
        return rebased(path, text, (fileEdits, now) -> fileEdits.rebasedOn(now, path, formatting));
    }

    History cleanedUp(String path, Text text) {
        return rebased(path, text, FileEdits::cleanedUp);
    }

    private History rebased(String path, Text text, BiFunction<FileEdits, Text, FileEdits> rebase) {
        FileEdits fileEdits = files.get(path);
        return fileEdits == null || fileEdits.current().equals(text)
                ? this
                : new History(replacing(path, rebase.apply(fileEdits, text)), clock, formatting);
    }

    /**
     * Follows the files to a snapshot.
     *
     * @param newcomers its paths that may be the new names of files that are gone
     */
    History validIn(Snapshot snapshot, Collection<String> newcomers) {
        Map<String, FileEdits> valid = new HashMap<>();
        files.forEach((path, fileEdits) -> {
            Optional<Text> now = snapshot.find(path);
            if (now.orElse(Text.EMPTY).equals(fileEdits.current())) {
                valid.put(path, fileEdits);
            } else if (now.isPresent()) {
                valid.put(path, fileEdits.rebasedOn(now.get(), path, formatting));
            } else {
                newcomers.stream()
                        .filter(other -> !files.containsKey(other)
                                && snapshot.text(other).equals(fileEdits.current()))
                        .findFirst()
                        .ifPresent(other -> valid.put(other, fileEdits));
            }
        });
        return withEach(valid, (path, fileEdits) -> fileEdits);
    }

    Map<String, FileEdits> files() {
        return Collections.unmodifiableMap(files);
    }

    /** With a file's edits as they were at an earlier time. */
    History restoring(String path, FileEdits earlier) {
        return new History(replacing(path, earlier), clock, formatting);
    }

    /** The text stays, as part of the baseline. */
    History without(BiPredicate<String, Mark> forgotten) {
        return withEach(files, (path, fileEdits) -> fileEdits.without(mark -> forgotten.test(path, mark)));
    }

    /** Makes one edit of the hunks that have changed since a reading of the {@link #clock}. */
    History joinedSince(long time) {
        return withEach(files, (path, fileEdits) -> fileEdits.sharing("E" + time, time));
    }

    long clock() {
        return clock;
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** Latest first. Changes of white space alone are left out, as they call for no follow-up. */
    List<EditHunk> entries() {
        List<EditHunk> entries = new ArrayList<>();
        files.forEach((path, fileEdits) -> {
            for (Mark mark : fileEdits.marks()) {
                Hunk hunk = mark.hunk();
                Change change = Change.of(
                        path,
                        fileEdits.baseline(),
                        hunk.before(),
                        fileEdits.current().lines(hunk.after()));
                if (!change.isOnlyWhiteSpace()) {
                    entries.add(new EditHunk(mark.id(), change, hunk.after(), mark.time()));
                }
            }
        });
        entries.sort(EditHunk.LATEST_FIRST);
        return entries;
    }

    /** Latest first. */
    public List<Edit> edits() {
        return EditHunk.edits(entries());
    }

    private Map<String, FileEdits> replacing(String path, FileEdits fileEdits) {
        Map<String, FileEdits> next = new HashMap<>(files);
        next.compute(path, (unused, old) -> fileEdits.marks().isEmpty() ? null : fileEdits);
        return next;
    }

    private History withEach(Map<String, FileEdits> edited, BiFunction<String, FileEdits, FileEdits> change) {
        Map<String, FileEdits> next = new HashMap<>(edited);
        next.replaceAll(change);
        next.values().removeIf(fileEdits -> fileEdits.marks().isEmpty());
        return new History(next, clock, formatting);
    }
}
