package dev.coedpilot.engine.text;

import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/** The hunks that turn one text into another, from the top down. */
public record Diff(List<Hunk> hunks) {
    public static Diff between(Text before, Text after) {
        return new Diff(new HistogramDiff()
                .diff(new LineComparator(), new Lines(before), new Lines(after)).stream()
                        .map(edit -> new Hunk(
                                new LineRange(edit.getBeginA(), edit.getEndA()),
                                new LineRange(edit.getBeginB(), edit.getEndB())))
                        .toList());
    }

    /** Where a range of the old text is in the new one. Empty if its lines changed, or for a gap a line beside it. */
    public Optional<LineRange> follow(LineRange range) {
        int shift = 0;
        for (Hunk hunk : hunks) {
            if (range.isEmpty()
                    ? hunk.before().distanceTo(range) == 0
                    : hunk.before().collidesWith(range)) {
                return Optional.empty();
            }
            if (hunk.before().end() <= range.start()) {
                shift += hunk.after().size() - hunk.before().size();
            }
        }
        return Optional.of(range.movedBy(shift));
    }

    private static final class Lines extends Sequence {
        private final Text text;

        Lines(Text text) {
            this.text = text;
        }

        @Override
        public int size() {
            return text.size();
        }
    }

    private static final class LineComparator extends SequenceComparator<Lines> {
        @Override
        public boolean equals(Lines a, int lineOfA, Lines b, int lineOfB) {
            return a.text.line(lineOfA).equals(b.text.line(lineOfB));
        }

        @Override
        public int hash(Lines lines, int line) {
            return lines.text.line(line).hashCode();
        }
    }
}
