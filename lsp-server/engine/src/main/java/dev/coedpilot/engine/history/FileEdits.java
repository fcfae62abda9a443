package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How one file differs from its baseline, with a mark for each hunk, from the top down. */
record FileEdits(Text baseline, Text current, List<Mark> marks) {
    /** A formatter's change of more lines than this would drown an edit that it merged with. */
    private static final int MAX_MERGED_LINES = 15;

    /** Every keystroke compares the file with its baseline, which is slow if they differ in thousands of places. */
    private static final int MAX_MARKS = 200;

    /** To judge one hunk by its tree takes a parse of the whole file. */
    private static final int MAX_PARSED_HUNKS = 20;

    /**
     * @param time when its lines last changed
     * @param isShared whether its id is that of a refactoring
     */
    record Mark(Hunk hunk, String id, long time, boolean isShared) {
        Mark at(Hunk other) {
            return new Mark(other, id, time, isShared);
        }
    }

    static FileEdits at(Text text) {
        return new FileEdits(text, text, List.of());
    }

    /** With a mark for every hunk, however many. */
    static FileEdits between(Text baseline, Text current) {
        return new FileEdits(
                baseline,
                current,
                Diff.between(baseline, current).hunks().stream()
                        .map(hunk -> new Mark(hunk, "", 0, false))
                        .toList());
    }

    long time() {
        return marks.stream().mapToLong(Mark::time).max().orElse(0);
    }

    /** A hunk keeps its id while the user goes on typing in it. */
    FileEdits changedTo(Text text, long now) {
        Map<LineRange, Mark> earlier = new HashMap<>();
        marks.forEach(mark -> earlier.put(mark.hunk().before(), mark));
        List<Hunk> hunks = Diff.between(baseline, text).hunks();
        Map<Hunk, Mark> untouched = new HashMap<>();
        for (Hunk hunk : hunks) {
            Mark old = earlier.get(hunk.before());
            if (old != null && current.lines(old.hunk().after()).equals(text.lines(hunk.after()))) {
                untouched.put(hunk, old.at(hunk));
                earlier.remove(hunk.before());
            }
        }
        List<Mark> changed = new ArrayList<>();
        for (Hunk hunk : hunks) {
            Mark mark = untouched.get(hunk);
            if (mark == null) {
                Optional<Mark> continued = earlier.values().stream()
                        .filter(old -> !old.isShared() && old.hunk().before().distanceTo(hunk.before()) == 0)
                        .min(Comparator.comparingLong(Mark::time));
                continued.ifPresent(old -> earlier.remove(old.hunk().before()));
                mark = new Mark(hunk, continued.map(Mark::id).orElse("E" + now + "." + changed.size()), now, false);
            }
            changed.add(mark);
        }
        return new FileEdits(baseline, text, changed).bounded();
    }

    private FileEdits bounded() {
        if (marks.size() <= MAX_MARKS) {
            return this;
        }
        Set<Mark> latest = marks.stream()
                .sorted(Comparator.comparingLong(mark -> -mark.time()))
                .limit(MAX_MARKS)
                .collect(Collectors.toSet());
        return without(mark -> !latest.contains(mark));
    }

    /** The same text, with some hunks made part of the baseline. */
    FileEdits without(Predicate<Mark> forgotten) {
        List<String> lines = new ArrayList<>();
        List<Mark> kept = new ArrayList<>();
        int copied = 0;
        for (Mark mark : marks) {
            if (!forgotten.test(mark)) {
                Hunk hunk = mark.hunk();
                lines.addAll(current.lines(new LineRange(copied, hunk.after().start())));
                kept.add(mark.at(new Hunk(
                        hunk.before().movedBy(lines.size() - hunk.before().start()), hunk.after())));
                lines.addAll(baseline.lines(hunk.before()));
                copied = hunk.after().end();
            }
        }
        lines.addAll(current.lines(new LineRange(copied, current.size())));
        return kept.size() == marks.size() ? this : new FileEdits(new Text(lines), current, kept);
    }

    /** After a change that was not the user's. A hunk that it touched is forgotten, unless it was only reformatted. */
    FileEdits rebasedOn(Text text, String path, Formatting formatting) {
        if (formatting.isAllThatDiffers(path, current, text)) {
            return cleanedUp(text);
        }
        List<Hunk> outside = linesChangedIn(text);
        Diff toBaseline = toBaseline();
        boolean mayParse = outside.stream()
                        .filter(hunk -> toBaseline.follow(hunk.before()).isEmpty())
                        .count()
                <= MAX_PARSED_HUNKS;
        return rebasedOn(
                text,
                outside,
                hunk -> mayParse
                        ? formatting.isAllThatDiffers(path, current, hunk.before(), text.lines(hunk.after()))
                        : Formatting.looksLikeAllThatDiffers(current.lines(hunk.before()), text.lines(hunk.after())));
    }

    /** After a change that is known to be as harmless as a formatter's. */
    FileEdits cleanedUp(Text text) {
        return rebasedOn(text, linesChangedIn(text), hunk -> true);
    }

    private List<Hunk> linesChangedIn(Text text) {
        return Diff.between(current, text).hunks().stream()
                .flatMap(Hunk::lineByLine)
                .toList();
    }

    private FileEdits rebasedOn(Text text, List<Hunk> outside, Predicate<Hunk> isFormatted) {
        Diff toBaseline = toBaseline();
        Set<LineRange> lost = new HashSet<>();
        for (Hunk hunk : outside) {
            List<LineRange> touched =
                    toBaseline.touching(hunk.before()).map(Hunk::before).toList();
            if (!lost.containsAll(touched) && !(hunk.before().size() <= MAX_MERGED_LINES && isFormatted.test(hunk))) {
                lost.addAll(touched);
            }
        }
        return without(mark -> lost.contains(mark.hunk().after())).taking(outside, text);
    }

    /** Takes the hunks into the baseline, but for those that touch a mark and so become part of it. */
    private FileEdits taking(List<Hunk> outside, Text text) {
        List<String> lines = new ArrayList<>();
        List<Hunk> taken = new ArrayList<>();
        Diff toBaseline = toBaseline();
        int copied = 0;
        for (Hunk hunk : outside) {
            Optional<LineRange> range = toBaseline.follow(hunk.before());
            if (range.isPresent()) {
                lines.addAll(baseline.lines(new LineRange(copied, range.get().start())));
                lines.addAll(text.lines(hunk.after()));
                copied = range.get().end();
                taken.add(new Hunk(range.get(), hunk.after()));
            }
        }
        lines.addAll(baseline.lines(new LineRange(copied, baseline.size())));
        Text rebased = new Text(lines);
        Diff moves = new Diff(taken);
        NavigableMap<Integer, Mark> byEnd = new TreeMap<>();
        marks.forEach(
                mark -> byEnd.putIfAbsent(moves.shifted(mark.hunk().before()).end(), mark));
        List<Mark> found = new ArrayList<>();
        for (Hunk hunk : Diff.between(rebased, text).hunks()) {
            int start = hunk.before().start();
            found.add(Stream.of(byEnd.lowerEntry(start), byEnd.ceilingEntry(start))
                    .filter(Objects::nonNull)
                    .map(Map.Entry::getValue)
                    .min(Comparator.comparingInt(
                            mark -> moves.shifted(mark.hunk().before()).distanceTo(hunk.before())))
                    .orElseThrow()
                    .at(hunk));
        }
        return new FileEdits(rebased, text, found);
    }

    private Diff toBaseline() {
        return new Diff(marks.stream()
                .map(mark -> new Hunk(
                        /* before= */ mark.hunk().after(),
                        /* after= */ mark.hunk().before()))
                .toList());
    }

    /** The marks from a time on get one id. */
    FileEdits sharing(String id, long since) {
        return new FileEdits(
                baseline,
                current,
                marks.stream()
                        .map(mark -> mark.time() < since ? mark : new Mark(mark.hunk(), id, mark.time(), true))
                        .toList());
    }
}
