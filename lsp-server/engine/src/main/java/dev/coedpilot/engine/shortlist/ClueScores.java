package dev.coedpilot.engine.shortlist;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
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

    private final Map<String, Double> covers = new HashMap<>();

    /** For each cover, {@link #filesAhead}. */
    private final Map<Double, Double> standings = new HashMap<>();

    private static final class OfFile {
        final float[] scores;
        final byte[] leads;
        double best;

        final BitSet edited;

        OfFile(int lines, BitSet edited) {
            this.edited = edited;
            scores = new float[lines];
            leads = new byte[lines];
        }
    }

    ClueScores(Moment moment, List<Lead> leads, Function<Term, Occurrences> index) {
        for (int lead = 0; lead < leads.size(); lead++) {
            covers(leads.get(lead), index).forEach((path, share) -> covers.merge(path, share, Math::max));
            for (Map.Entry<String, float[]> file :
                    ofLead(moment, leads.get(lead), index).entrySet()) {
                float[] scores = file.getValue();
                OfFile known = files.computeIfAbsent(
                        file.getKey(), path -> new OfFile(scores.length, moment.editedLines(path)));
                for (int line = 0; line < scores.length; line++) {
                    if (scores[line] > known.scores[line] && !known.edited.get(line)) {
                        known.scores[line] = scores[line];
                        known.leads[line] = (byte) lead;
                        known.best = Math.max(known.best, scores[line]);
                    }
                }
            }
        }
        List<Double> descending = Stream.concat(covers.values().stream(), Stream.of(0.0))
                .sorted(Comparator.reverseOrder())
                .toList();
        double all = Math.log1p(moment.snapshot().files().size());
        for (int ahead = 0; ahead < descending.size(); ahead++) {
            standings.putIfAbsent(descending.get(ahead), Math.log1p(ahead) / all);
        }
    }

    private static Map<String, float[]> ofLead(Moment moment, Lead lead, Function<Term, Occurrences> index) {
        Map<String, float[]> scores = new HashMap<>();
        // Scaled so that an edit with many names does not drown one with few.
        double scale = WEAK_LEAD
                + Math.sqrt(lead.clues().stream()
                        .mapToDouble(clue -> clue.weight() * clue.weight())
                        .sum());
        for (Clue clue : lead.clues()) {
            float share = (float) (clue.weight() / scale);
            index.apply(clue.term()).linesByPath().forEach((path, lines) -> {
                float[] ofFile = scores.computeIfAbsent(
                        path, unused -> new float[moment.snapshot().text(path).size()]);
                for (int line : lines) {
                    ofFile[line] += share;
                }
            });
        }
        return scores;
    }

    private static Map<String, Double> covers(Lead lead, Function<Term, Occurrences> index) {
        double all = lead.clues().stream().mapToDouble(Clue::weight).sum();
        Map<String, Double> shares = new HashMap<>();
        lead.clues()
                .forEach(clue -> index.apply(clue.term())
                        .linesByPath()
                        .keySet()
                        .forEach(path -> shares.merge(path, clue.weight() / all, Double::sum)));
        return shares;
    }

    /** The greatest share of one lead's clues that a file holds, on any of its lines. */
    double cover(String path) {
        return covers.getOrDefault(path, 0.0);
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
