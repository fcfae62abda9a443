package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The windows of a project, from the one most closely tied to the prior edits downwards. */
public record Shortlist(List<Lead> leads, List<Candidate> candidates) {
    /** In longer windows the model expects an edit at a fixed distance from the edge, a flaw of its training. */
    private static final int WINDOW_LINES = 12;

    private static final int MARGIN = 2;
    private static final int MIDDLE_LINES = WINDOW_LINES - 2 * MARGIN;

    /** Each further window of a file counts for this much of the one before, so that no file takes the whole budget. */
    private static final double NEXT_IN_FILE = 0.93;

    /** For each line; it centres a window on its best line unless there is something to gain. */
    private static final double OFF_CENTRE_COST = 0.03;

    /** @param scope the paths that may be searched */
    public static Shortlist of(
            Moment moment, NameIndex index, Predicate<String> scope, int limit, Cancellation cancellation) {
        Map<Term, Occurrences> lookedUp = new HashMap<>();
        Function<Term, Occurrences> find = term -> {
            cancellation.check();
            return lookedUp.computeIfAbsent(term, index::find);
        };
        List<Lead> leads = Leads.of(moment, term -> find.apply(term).rarity());

        PriorityQueue<Peak> peaks = new PriorityQueue<>(Comparator.comparingDouble(Peak::score)
                .reversed()
                .thenComparing(peak -> peak.file().path()));
        LineScores.of(moment, leads, find, scope, cancellation)
                .forEach(file -> peak(file, 1).ifPresent(peaks::add));
        List<Candidate> candidates = new ArrayList<>();
        while (candidates.size() < limit && !peaks.isEmpty()) {
            Peak peak = peaks.remove();
            Candidate candidate = windowAround(peak.line(), peak.file(), leads);
            candidates.add(candidate);
            peak.file().clear(candidate.middle());
            peak(peak.file(), peak.discount() * NEXT_IN_FILE).ifPresent(peaks::add);
        }
        return new Shortlist(leads, candidates);
    }

    /** A file's best line that no window has yet. */
    private record Peak(LineScores file, int line, double discount, double score) {}

    private static Optional<Peak> peak(LineScores file, double discount) {
        int best = 0;
        for (int line = 1; line < file.size(); line++) {
            best = file.score(line) > file.score(best) ? line : best;
        }
        return file.size() > 0 && file.score(best) > 0
                ? Optional.of(new Peak(file, best, discount, file.score(best) * discount))
                : Optional.empty();
    }

    /** Of the windows with this line in their middle, the one that takes in most of the others' scores. */
    private static Candidate windowAround(int line, LineScores file, List<Lead> leads) {
        int centred = line - MIDDLE_LINES / 2 + 1;
        ToDoubleFunction<Integer> worth =
                start -> IntStream.range(Math.max(start, 0), Math.min(start + MIDDLE_LINES, file.size()))
                                .mapToDouble(inside -> file.score(inside) * file.score(inside))
                                .sum()
                        * (1 - OFF_CENTRE_COST * Math.abs(start - centred));
        int start = IntStream.rangeClosed(line - MIDDLE_LINES + 1, line)
                .boxed()
                .max(Comparator.comparingDouble(worth))
                .orElseThrow();

        // At the top of a file, the model's empty first line is one of the twelve.
        int first = Math.max(Math.min(start - MARGIN, file.size() - WINDOW_LINES), 0);
        int end = Math.min(first == 0 ? WINDOW_LINES - 1 : first + WINDOW_LINES, file.size());
        if (first == 0 && end < file.size() && line >= end - MARGIN) {
            first = 1;
            end++;
        }
        LineRange middle = new LineRange(first == 0 ? 0 : first + MARGIN, end == file.size() ? end : end - MARGIN);
        return new Candidate(file.path(), new LineRange(first, end), middle, leads.get(file.lead(line)));
    }
}
