package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the runs of lines in which two texts differ. The histogram diff gives the hunks that the models were fitted on,
 * but its work is the number of lines times that of hunks. So it gets a budget, and texts that exceed it are cut at the
 * lines that stand once in each.
 */
final class LineAlignment {
    /** Enough for a thousand hunks in a file of 5,000 lines. */
    private static final long BUDGET = 10_000_000;

    /** For each line of a piece between two cuts. */
    private static final long PIECE_BUDGET = 40;

    private static final int REPEATED = -1;

    private final Text before;
    private final Text after;
    private final Comparisons comparisons;

    /** A line that is in both texts, and the one above it in the longest chain of such lines that ends here. */
    private record Anchor(int before, int after, Optional<Anchor> above) {}

    private LineAlignment(Text before, Text after, Cancellation cancellation) {
        this.before = before;
        this.after = after;
        comparisons = new Comparisons(cancellation);
    }

    /** From the top down, with an unchanged line between any two. */
    static List<Hunk> hunks(Text before, Text after, Cancellation cancellation) {
        LineAlignment alignment = new LineAlignment(before, after, cancellation);
        Hunk whole = new Hunk(new LineRange(0, before.size()), new LineRange(0, after.size()));
        return alignment.within(BUDGET, whole).orElseGet(() -> alignment.inPieces(alignment.trimmed(whole)));
    }

    private Optional<List<Hunk>> within(long budget, Hunk region) {
        return BudgetedHistogram.hunks(
                        before.lines(region.before()),
                        after.lines(region.after()),
                        budget - uncountedWork(trimmed(region)),
                        comparisons)
                .map(hunks -> placed(hunks, region));
    }

    /** The histogram diff passes the lines that only one text has without comparing them, at worst once for each hunk. */
    private long uncountedWork(Hunk region) {
        List<String> old = before.lines(region.before());
        List<String> present = after.lines(region.after());
        long unshared = lacking(old, present) + lacking(present, old);
        return unshared * Math.min(unshared, old.size() + present.size() - unshared) / 4;
    }

    private static long lacking(List<String> lines, List<String> others) {
        Set<String> there = new HashSet<>(others);
        return lines.stream().filter(line -> !there.contains(line)).count();
    }

    private List<Hunk> inPieces(Hunk region) {
        List<Hunk> hunks = new ArrayList<>();
        int old = region.before().start();
        int present = region.after().start();
        for (Anchor anchor : anchors(region)) {
            hunks.addAll(
                    ofPiece(new Hunk(new LineRange(old, anchor.before()), new LineRange(present, anchor.after()))));
            old = anchor.before() + 1;
            present = anchor.after() + 1;
        }
        hunks.addAll(ofPiece(new Hunk(
                new LineRange(old, region.before().end()),
                new LineRange(present, region.after().end()))));
        return hunks;
    }

    private List<Hunk> ofPiece(Hunk piece) {
        int size = piece.before().size() + piece.after().size();
        if (size == 0) {
            return List.of();
        }
        return within(PIECE_BUDGET * size, piece).orElseGet(() -> {
            Hunk region = trimmed(piece);
            return placed(
                    new GreedyAlignment(before.lines(region.before()), after.lines(region.after()), comparisons)
                            .hunks(),
                    region);
        });
    }

    /** The most lines that stand once in each text, and in the same order. */
    private List<Anchor> anchors(Hunk region) {
        Map<String, Integer> inBefore = positions(before, region.before());
        Map<String, Integer> inAfter = positions(after, region.after());
        // For each length the chain that ends highest in the new text, by that end.
        TreeMap<Integer, Anchor> chains = new TreeMap<>();
        for (int line = region.before().start(); line < region.before().end(); line++) {
            comparisons.count();
            int there = inAfter.getOrDefault(before.line(line), REPEATED);
            if (there != REPEATED && inBefore.getOrDefault(before.line(line), REPEATED) == line) {
                Optional.ofNullable(chains.higherKey(there)).ifPresent(chains::remove);
                chains.put(
                        there,
                        new Anchor(
                                line,
                                there,
                                Optional.ofNullable(chains.lowerEntry(there)).map(Map.Entry::getValue)));
            }
        }
        List<Anchor> longest = new ArrayList<>();
        for (Optional<Anchor> next = Optional.ofNullable(chains.lastEntry()).map(Map.Entry::getValue);
                next.isPresent();
                next = next.get().above()) {
            longest.add(next.get());
        }
        Collections.reverse(longest);
        return longest;
    }

    private static Map<String, Integer> positions(Text text, LineRange range) {
        Map<String, Integer> positions = new HashMap<>();
        for (int line = range.start(); line < range.end(); line++) {
            positions.merge(text.line(line), line, (first, second) -> REPEATED);
        }
        return positions;
    }

    /** Without the lines that both sides start or end with. */
    private Hunk trimmed(Hunk region) {
        LineRange old = region.before();
        LineRange present = region.after();
        int shortest = Math.min(old.size(), present.size());
        int top = 0;
        while (top < shortest
                && comparisons.areEqual(before.line(old.start() + top), after.line(present.start() + top))) {
            top++;
        }
        int bottom = 0;
        while (top + bottom < shortest
                && comparisons.areEqual(before.line(old.end() - 1 - bottom), after.line(present.end() - 1 - bottom))) {
            bottom++;
        }
        return new Hunk(
                new LineRange(old.start() + top, old.end() - bottom),
                new LineRange(present.start() + top, present.end() - bottom));
    }

    /** @param hunks counted from the start of the region */
    private static List<Hunk> placed(List<Hunk> hunks, Hunk region) {
        return hunks.stream()
                .map(hunk -> new Hunk(
                        hunk.before().movedBy(region.before().start()),
                        hunk.after().movedBy(region.after().start())))
                .toList();
    }
}
