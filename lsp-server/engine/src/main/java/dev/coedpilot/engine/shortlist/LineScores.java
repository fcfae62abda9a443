package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** How closely each line of one file is tied to some lead, and to which. */
final class LineScores {
    /** Added to the scale of a lead, so that one with only common names stays weak. */
    private static final double WEAK_LEAD = 0.17;

    /** The score of a line right beside an edit, and the distance at which half of that is left. */
    private static final double NEARNESS = 0.4;

    private static final double HALF_NEARNESS_LINES = 12;

    private final String path;
    private final double[] scores;
    private final int[] leads;

    private LineScores(String path, int lines) {
        this.path = path;
        scores = new double[lines];
        leads = new int[lines];
    }

    /** The scores of the files that any lead points to, in the order of their paths. */
    static List<LineScores> of(
            Moment moment,
            List<Lead> leads,
            Function<Term, Occurrences> index,
            Predicate<String> scope,
            Cancellation cancellation) {
        Map<String, LineScores> files = new TreeMap<>();
        for (int number = 0; number < leads.size(); number++) {
            cancellation.check();
            for (Map.Entry<String, double[]> file :
                    ofLead(moment, leads.get(number), index, scope).entrySet()) {
                files.computeIfAbsent(file.getKey(), path -> new LineScores(path, file.getValue().length))
                        .raiseTo(file.getValue(), number);
            }
        }
        FileAffinity affinity = new FileAffinity(moment.recentEdits());
        files.values().forEach(file -> file.weigh(affinity.of(file.path), moment.editedLines(file.path)));
        return List.copyOf(files.values());
    }

    private static Map<String, double[]> ofLead(
            Moment moment, Lead lead, Function<Term, Occurrences> index, Predicate<String> scope) {
        Map<String, double[]> scores = new HashMap<>();
        Function<String, double[]> scoresOf = path -> scores.computeIfAbsent(
                path, unused -> new double[moment.snapshot().text(path).size()]);
        // Scaled so that an edit with many names does not drown one with few.
        double scale = Math.sqrt(lead.clues().stream()
                        .mapToDouble(clue -> clue.weight() * clue.weight())
                        .sum())
                + WEAK_LEAD;
        for (Clue clue : lead.clues()) {
            index.apply(clue.term()).linesByPath().forEach((path, lines) -> {
                if (scope.test(path)) {
                    double[] ofFile = scoresOf.apply(path);
                    for (int line : lines) {
                        ofFile[line] += clue.weight() / scale;
                    }
                }
            });
        }
        lead.edit()
                .filter(edit -> scope.test(edit.path())
                        && moment.snapshot().find(edit.path()).isPresent())
                .ifPresent(edit -> addNearness(scoresOf.apply(edit.path()), edit.range()));
        return scores;
    }

    private static void addNearness(double[] scores, LineRange edit) {

        for (int line = 0; line < scores.length; line++) {
            scores[line] += NEARNESS / (1 + edit.distanceTo(new LineRange(line, line + 1)) / HALF_NEARNESS_LINES);
        }
    }

    private void raiseTo(double[] ofLead, int lead) {
        for (int line = 0; line < scores.length; line++) {
            if (ofLead[line] > scores[line]) {
                scores[line] = ofLead[line];
                leads[line] = lead;
            }
        }
    }

    private void weigh(double affinity, BitSet edited) {
        Arrays.setAll(scores, line -> edited.get(line) ? 0 : scores[line] * affinity);
    }

    String path() {
        return path;
    }

    int size() {
        return scores.length;
    }

    double score(int line) {
        return scores[line];
    }

    /** The number of the lead that gave the line its score. */
    int lead(int line) {
        return leads[line];
    }

    /** Takes lines out of the running, once a window has them. */
    void clear(LineRange range) {
        Arrays.fill(scores, range.start(), range.end(), 0);
    }
}
