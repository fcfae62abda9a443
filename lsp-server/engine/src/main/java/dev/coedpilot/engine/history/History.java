package dev.coedpilot.engine.history;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The user's changes so far. Each changed file is compared with its baseline, the text that it had before the first
 * keystroke, so any number of keystrokes in one place make one edit, and undoing them leaves none.
 */
public final class History {
    public static final History EMPTY = new History(Map.of(), 0);

    private static final int MAX_FILES = 256;

    private final Map<String, ChangedFile> files;
    private final long clock;

    private record TimedHunk(Hunk hunk, long time) {}

    private record ChangedFile(Text baseline, Text current, List<TimedHunk> hunks, long time) {
        ChangedFile changedTo(Text text, long now) {
            Map<LineRange, TimedHunk> earlier = new HashMap<>();
            hunks.forEach(timed -> earlier.put(timed.hunk().before(), timed));
            List<TimedHunk> timed = new ArrayList<>();
            for (Hunk hunk : Diff.between(baseline, text).hunks()) {
                TimedHunk old = earlier.get(hunk.before());
                long time = old != null && current.lines(old.hunk().after()).equals(text.lines(hunk.after()))
                        ? old.time()
                        : now;
                timed.add(new TimedHunk(hunk, time));
            }
            return new ChangedFile(baseline, text, timed, now);
        }
    }

    private History(Map<String, ChangedFile> files, long clock) {
        this.files = files;
        this.clock = clock;
    }

    /** Notes that the user changed a file. If {@code before} is not where they left it, its earlier edits are void. */
    public History with(String path, Text before, Text after) {
        ChangedFile file = files.get(path);
        if (file == null || !file.current().equals(before)) {
            file = new ChangedFile(before, before, List.of(), clock);
        }
        file = file.changedTo(after, clock);
        Map<String, ChangedFile> next = new HashMap<>(files);
        if (file.hunks().isEmpty()) {
            next.remove(path);
        } else {
            next.put(path, file);
        }
        if (next.size() > MAX_FILES) {
            next.values().remove(Collections.min(next.values(), Comparator.comparingLong(ChangedFile::time)));
        }
        return new History(next, clock + 1);
    }

    /** Without the files that something other than the user has changed since. */
    public History validIn(Snapshot snapshot) {
        Map<String, ChangedFile> valid = new HashMap<>(files);
        valid.entrySet()
                .removeIf(file -> !snapshot.find(file.getKey())
                        .orElse(Text.EMPTY)
                        .equals(file.getValue().current()));
        return new History(valid, clock);
    }

    /** Latest first. Changes of white space alone are left out, as they call for no follow-up. */
    public List<Edit> edits() {
        record Found(Change change, LineRange range, long time) {}
        List<Found> found = new ArrayList<>();
        files.forEach((path, file) -> {
            for (TimedHunk timed : file.hunks()) {
                Hunk hunk = timed.hunk();
                Change change = Change.of(
                        path, file.baseline(), hunk.before(), file.current().lines(hunk.after()));
                if (!change.isOnlyWhiteSpace()) {
                    found.add(new Found(change, hunk.after(), timed.time()));
                }
            }
        });
        found.sort(Comparator.comparingLong(Found::time)
                .thenComparingInt(edit -> edit.range().start())
                .reversed());
        return IntStream.range(0, found.size())
                .mapToObj(
                        age -> new Edit(found.get(age).change(), found.get(age).range(), age))
                .toList();
    }
}
