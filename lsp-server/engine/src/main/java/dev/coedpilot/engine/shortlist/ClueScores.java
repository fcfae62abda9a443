package dev.coedpilot.engine.shortlist;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many rare names and words each line of the project shares with some lead, and with which. */
public final class ClueScores {
    /** Added to the scale of a lead, so that one with only common names stays weak. */
    private static final double WEAK_LEAD = 0.17;

    private final Map<String, OfFile> files = new HashMap<>();

    /** For each cover, {@link #filesAhead}. */
    private final Map<Double, Double> standings = new HashMap<>();

    private static final class OfFile {
        final float[] scores;
        final byte[] leads;
        double best;
        double cover;

        private final BitSet edited;

        /** The sums of the lead at hand. Only the lines with its clues are visited, as they are few. */
        private final float[] sums;

        private final List<int[]> summedLines = new ArrayList<>();
        private double summedCover;

        OfFile(int lines, BitSet edited) {
            this.edited = edited;
            scores = new float[lines];
            leads = new byte[lines];
            sums = new float[lines];
        }

        void addClue(int[] lines, float score, double shareOfLead) {
            for (int line : lines) {
                sums[line] += score;
            }
            summedLines.add(lines);
            summedCover += shareOfLead;
        }

        /** Keeps the sums that beat those of the earlier leads, and clears them for the next. */
        void finishLead(int lead) {
            for (int[] lines : summedLines) {
                for (int line : lines) {
                    if (sums[line] > scores[line] && !edited.get(line)) {
                        scores[line] = sums[line];
                        leads[line] = (byte) lead;
                        best = Math.max(best, sums[line]);
                    }
                    sums[line] = 0;
                }
            }
            summedLines.clear();
            cover = Math.max(cover, summedCover);
            summedCover = 0;
        }
    }

    ClueScores(Moment moment, List<Lead> leads, Function<Term, Occurrences> index) {
        for (int lead = 0; lead < leads.size(); lead++) {
            addClues(moment, leads.get(lead).clues(), index);
            for (OfFile file : files.values()) {
                file.finishLead(lead);
            }
        }
        List<Double> descending = Stream.concat(files.values().stream().map(file -> file.cover), Stream.of(0.0))
                .sorted(Comparator.reverseOrder())
                .toList();
        double all = Math.log1p(moment.snapshot().files().size());
        for (int ahead = 0; ahead < descending.size(); ahead++) {
            standings.putIfAbsent(descending.get(ahead), Math.log1p(ahead) / all);
        }
    }

    private void addClues(Moment moment, List<Clue> clues, Function<Term, Occurrences> index) {
        double all = clues.stream().mapToDouble(Clue::weight).sum();
        // Scaled so that an edit with many names does not drown one with few.
        double scale = WEAK_LEAD
                + Math.sqrt(clues.stream()
                        .mapToDouble(clue -> clue.weight() * clue.weight())
                        .sum());
        Function<String, OfFile> unscored =
                path -> new OfFile(moment.snapshot().text(path).size(), moment.editedLines(path));
        for (Clue clue : clues) {
            index.apply(clue.term())
                    .linesByPath()
                    .forEach((path, lines) -> files.computeIfAbsent(path, unscored)
                            .addClue(lines, (float) (clue.weight() / scale), clue.weight() / all));
        }
    }

    /** The greatest share of one lead's clues that a file holds, on any of its lines. */
    double cover(String path) {
        OfFile file = files.get(path);
        return file == null ? 0 : file.cover;
    }

    /** How many files have a greater cover, on a logarithmic scale from 0 for none to 1 for the whole project. */
    double filesAhead(String path) {
        return requireNonNull(standings.get(cover(path)));
    }

    Set<String> paths() {
        return files.keySet();
    }

    /** 0 outside the file. */
    double of(Spot spot) {
        OfFile file = files.get(spot.path());
        return file == null || spot.line() < 0 || spot.line() >= file.scores.length ? 0 : file.scores[spot.line()];
    }

    /** The number of the lead that gave a line its score. */
    int lead(Spot spot) {
        OfFile file = files.get(spot.path());
        return file == null ? 0 : file.leads[spot.line()];
    }

    double best(String path) {
        OfFile file = files.get(path);
        return file == null ? 0 : file.best;
    }

    /** A file's lines with a score, best first. */
    List<Spot> ranked(String path, int limit) {
        OfFile file = files.get(path);
        return file == null
                ? List.of()
                : IntStream.range(0, file.scores.length)
                        .filter(line -> file.scores[line] > 0)
                        .boxed()
                        .sorted(Comparator.comparingDouble(line -> -file.scores[line]))
                        .limit(limit)
                        .map(line -> new Spot(path, line))
                        .toList();
    }
}
