package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The hunks that turn one text into another, from the top down. */
public final class Diff {
    private static final int MAX_SLIDE = 30;

    /** In columns of indentation. */
    private static final int CUT_PENALTY = 4;

    /** Code that follows more blank lines than this says nothing about a cut. */
    private static final int MAX_BLANK_LINES = 100;

    private final List<Hunk> hunks;

    /** By how many lines the first so many hunks lengthen the text. */
    private final int[] growth;

    /** @param hunks from the top down */
    public Diff(List<Hunk> hunks) {
        this.hunks = List.copyOf(hunks);
        growth = new int[hunks.size() + 1];
        for (int index = 0; index < hunks.size(); index++) {
            Hunk hunk = hunks.get(index);
            growth[index + 1] =
                    growth[index] + hunk.after().size() - hunk.before().size();
        }
    }

    /** Its work grows in step with the texts, however much they differ. */
    public static Diff between(Text before, Text after) {
        return between(before, after, Cancellation.NEVER);
    }

    public static Diff between(Text before, Text after, Cancellation cancellation) {
        List<Hunk> slid = new ArrayList<>();
        for (Hunk hunk : LineAlignment.hunks(before, after, cancellation)) {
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
        String next = IntStream.range(line, Math.min(line + MAX_BLANK_LINES, text.size()))
                .mapToObj(text::line)
                .filter(own -> !own.isBlank())
                .findFirst()
                .orElse("");
        boolean closes = !next.isEmpty() && "})]".indexOf(next.strip().charAt(0)) >= 0;
        return Layout.depth(next) + (closes ? CUT_PENALTY : 0) + (followsBlank ? 0 : CUT_PENALTY);
    }

    public List<Hunk> hunks() {
        return hunks;
    }

    /** Where a range of the old text is in the new one. Empty if its lines changed, or for a gap a line beside it. */
    public Optional<LineRange> follow(LineRange range) {
        return touching(range).findAny().isPresent() ? Optional.empty() : Optional.of(shifted(range));
    }

    /** The hunks that change lines of a range of the old text, or for a gap a line beside it. */
    public Stream<Hunk> touching(LineRange range) {
        return IntStream.range(endingBy(range.start() - 1), hunks.size())
                .mapToObj(hunks::get)
                .takeWhile(hunk -> hunk.before().start() <= range.end())
                .filter(hunk -> range.isOn(hunk.before()));
    }

    /** Moves a range of the old text by the hunks above it. */
    public LineRange shifted(LineRange range) {
        return range.movedBy(growth[endingBy(range.start())]);
    }

    /** The number of hunks that end at a gap of the old text, or above it. */
    private int endingBy(int gap) {
        int low = 0;
        int high = hunks.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (hunks.get(middle).before().end() <= gap) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
