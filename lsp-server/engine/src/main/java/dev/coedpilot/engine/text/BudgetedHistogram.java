package dev.coedpilot.engine.text;

import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.MyersDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/** JGit's histogram diff, which is stopped when it has compared too many lines. */
final class BudgetedHistogram {
    private final Comparisons comparisons;
    private final long limit;

    private BudgetedHistogram(Comparisons comparisons, long budget) {
        this.comparisons = comparisons;
        limit = comparisons.total() + budget;
    }

    /** Empty if it would take more comparisons than the budget. */
    static Optional<List<Hunk>> hunks(List<String> before, List<String> after, long budget, Comparisons comparisons) {
        try {
            return Optional.of(new BudgetedHistogram(comparisons, budget).hunks(before, after));
        } catch (OverBudgetException tooDifferent) {
            return Optional.empty();
        }
    }

    private List<Hunk> hunks(List<String> before, List<String> after) {
        HistogramDiff diff = new HistogramDiff();
        diff.setFallbackAlgorithm(new CountedMyers());
        return diff.diff(new LineComparator(), new Lines(before), new Lines(after)).stream()
                .map(edit -> new Hunk(
                        new LineRange(edit.getBeginA(), edit.getEndA()),
                        new LineRange(edit.getBeginB(), edit.getEndB())))
                .toList();
    }

    private void spend() {
        comparisons.count();
        if (comparisons.total() > limit) {
            throw new OverBudgetException();
        }
    }

    private static final class OverBudgetException extends RuntimeException {}

    private static final class Lines extends Sequence {
        private final List<String> lines;

        Lines(List<String> lines) {
            this.lines = lines;
        }

        @Override
        public int size() {
            return lines.size();
        }
    }

    private final class LineComparator extends SequenceComparator<Lines> {
        @Override
        public boolean equals(Lines a, int lineOfA, Lines b, int lineOfB) {
            spend();
            return a.lines.get(lineOfA).equals(b.lines.get(lineOfB));
        }

        @Override
        public int hash(Lines text, int line) {
            return text.lines.get(line).hashCode();
        }
    }

    /** The usual fallback for lines that repeat often. It is given no hashes, which would hide most of its work. */
    private final class CountedMyers extends DiffAlgorithm {
        @Override
        public <S extends Sequence> EditList diffNonCommon(SequenceComparator<? super S> lines, S before, S after) {
            SequenceComparator<S> counted = new SequenceComparator<>() {
                @Override
                public boolean equals(S a, int lineOfA, S b, int lineOfB) {
                    spend();
                    return lines.equals(a, lineOfA, b, lineOfB);
                }

                @Override
                public int hash(S text, int line) {
                    return 0;
                }
            };
            return MyersDiff.INSTANCE.diffNonCommon(counted, before, after);
        }
    }
}
