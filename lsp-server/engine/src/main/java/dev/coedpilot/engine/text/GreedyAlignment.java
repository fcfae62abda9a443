package dev.coedpilot.engine.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aligns texts whose lines all repeat, in work that grows with their length. It finds the few changes that lead furthest
 * into both, keeps them, and goes on from there. A replaced line is one change, so a Replace All is found line for line.
 */
final class GreedyAlignment {
    private static final int LOOKAHEAD = 48;

    private final List<String> before;
    private final List<String> after;
    private final Comparisons comparisons;

    /** One line that is replaced, removed or added where the previous step ended, and the equal lines after it. */
    private record Step(@Nullable Step previous, int removed, int added, int endBefore, int endAfter) {
        int reach() {
            return endBefore + endAfter;
        }
    }

    /** @param before does not start with the same line as {@code after} */
    GreedyAlignment(List<String> before, List<String> after, Comparisons comparisons) {
        this.before = before;
        this.after = after;
        this.comparisons = comparisons;
    }

    List<Hunk> hunks() {
        List<Hunk> hunks = new ArrayList<>();
        Step start = new Step(null, 0, 0, 0, 0);
        while (!isEnd(start)) {
            Step last = furthestFrom(start);
            changesUpTo(last).forEach(change -> append(change, hunks));
            start = new Step(null, 0, 0, last.endBefore(), last.endAfter());
        }
        return hunks;
    }

    private Step furthestFrom(Step start) {
        // The step that gets furthest for each surplus of added lines, which counts from the middle.
        @Nullable Step[] front = new Step[2 * LOOKAHEAD + 3];
        front[LOOKAHEAD + 1] = start;
        Step best = start;
        for (int changes = 1; changes <= LOOKAHEAD && !isEnd(best); changes++) {
            @Nullable Step[] last = Arrays.copyOf(front, front.length);
            for (int surplus = LOOKAHEAD + 1 - changes; surplus <= LOOKAHEAD + 1 + changes; surplus++) {
                Step step = further(
                        step(last[surplus], 1, 1),
                        further(step(last[surplus + 1], 1, 0), step(last[surplus - 1], 0, 1)));
                if (step != null) {
                    step = alongEqualLines(step);
                    front[surplus] = step;
                    best = step.reach() > best.reach() ? step : best;
                }
            }
        }
        return best;
    }

    private @Nullable Step step(@Nullable Step from, int removed, int added) {
        return from == null || from.endBefore() + removed > before.size() || from.endAfter() + added > after.size()
                ? null
                : new Step(from, removed, added, from.endBefore() + removed, from.endAfter() + added);
    }

    private static @Nullable Step further(@Nullable Step one, @Nullable Step other) {
        return one == null || (other != null && other.reach() > one.reach()) ? other : one;
    }

    private Step alongEqualLines(Step step) {
        int old = step.endBefore();
        int present = step.endAfter();
        while (old < before.size()
                && present < after.size()
                && comparisons.areEqual(before.get(old), after.get(present))) {
            old++;
            present++;
        }
        return new Step(step.previous(), step.removed(), step.added(), old, present);
    }

    private boolean isEnd(Step step) {
        return step.reach() == before.size() + after.size();
    }

    private static Deque<Hunk> changesUpTo(Step last) {
        Deque<Hunk> changes = new ArrayDeque<>();
        Step step = last;
        for (Step from = step.previous(); from != null; from = step.previous()) {
            changes.addFirst(new Hunk(
                    new LineRange(from.endBefore(), from.endBefore() + step.removed()),
                    new LineRange(from.endAfter(), from.endAfter() + step.added())));
            step = from;
        }
        return changes;
    }

    private static void append(Hunk change, List<Hunk> hunks) {
        int last = hunks.size() - 1;
        if (last < 0 || hunks.get(last).before().end() < change.before().start()) {
            hunks.add(change);
        } else {
            Hunk above = hunks.get(last);
            hunks.set(
                    last,
                    new Hunk(
                            new LineRange(
                                    above.before().start(), change.before().end()),
                            new LineRange(above.after().start(), change.after().end())));
        }
    }
}
