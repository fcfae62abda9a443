package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/** The hunks that turn one text into another, from the top down. */
public record Diff(List<Hunk> hunks) {
    private static final int MAX_SLIDE = 30;

    /** In columns of indentation. */
    private static final int CUT_PENALTY = 4;

    public static Diff between(Text before, Text after) {
        List<Hunk> hunks = new HistogramDiff()
                .diff(new LineComparator(), new Lines(before), new Lines(after)).stream()
                        .map(edit -> new Hunk(
                                new LineRange(edit.getBeginA(), edit.getEndA()),
                                new LineRange(edit.getBeginB(), edit.getEndB())))
                        .toList();
        List<Hunk> slid = new ArrayList<>();
        for (Hunk hunk : hunks) {
            int room = hunk.before().start()
                    - (slid.isEmpty() ? 0 : slid.get(slid.size() - 1).before().end() + 1);
            slid.add(
                    hunk.before().isEmpty()
                            ? slid(hunk, hunk.after(), after, room)
                            : hunk.after().isEmpty() ? slid(hunk, hunk.before(), before, room) : hunk);
        }
        return new Diff(slid);
    }

    /**
     * A run of added or removed lines that ends like the lines above it could as well start higher. Of those starts,
     * this takes the one that cuts between blocks rather than through them.
     */
    private static Hunk slid(Hunk hunk, LineRange run, Text text, int room) {
        int best = 0;
        for (int up = 1;
                up <= Math.min(Math.min(room, run.size()), MAX_SLIDE)
                        && text.line(run.start() - up).equals(text.line(run.end() - up));
                up++) {
            if (cost(run.movedBy(-up), text) < cost(run.movedBy(-best), text)) {
                best = up;
            }
        }
        return new Hunk(hunk.before().movedBy(-best), hunk.after().movedBy(-best));
    }

    private static int cost(LineRange run, Text text) {
        return cutCost(run.start(), text) + cutCost(run.end(), text);
    }

    /** A cut is best after a blank line, and before a line that is not deep and closes nothing. */
    private static int cutCost(int line, Text text) {
        boolean followsBlank = line == 0 || text.line(line - 1).isBlank();
        String next = IntStream.range(line, text.size())
                .mapToObj(text::line)
                .filter(own -> !own.isBlank())
                .findFirst()
                .orElse("");
        boolean closes = !next.isEmpty() && "})]".indexOf(next.strip().charAt(0)) >= 0;
        return Layout.depth(next) + (closes ? CUT_PENALTY : 0) + (followsBlank ? 0 : CUT_PENALTY);
    }

    /** Where a range of the old text is in the new one. Empty if its lines changed, or for a gap a line beside it. */
    public Optional<LineRange> follow(LineRange range) {
        boolean isTouched = hunks.stream()
                .map(Hunk::before)
                .anyMatch(changed -> range.isEmpty() ? changed.distanceTo(range) == 0 : changed.collidesWith(range));
        return isTouched ? Optional.empty() : Optional.of(shifted(range));
    }

    /** Moves a range of the old text by the hunks above it. */
    public LineRange shifted(LineRange range) {
        return range.movedBy(hunks.stream()
                .filter(hunk -> hunk.before().end() <= range.start())
                .mapToInt(hunk -> hunk.after().size() - hunk.before().size())
                .sum());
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
