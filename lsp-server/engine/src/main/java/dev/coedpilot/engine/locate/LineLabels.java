package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.shortlist.Lead;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The model's labels for the lines of one file, gathered from its windows. */
final class LineLabels {
    /** Below this a place is noise, even in a list that the user asked for. */
    private static final double MIN_PROBABILITY = 0.02;

    private final String path;
    private final BitSet edited;

    /** By line; -1 is the empty line that the model sees above the file. */
    private final Map<Integer, Label> labels = new TreeMap<>();

    /** @param inMiddle whether it had enough context to start a place, and not just to extend one */
    private record Label(LineOdds odds, boolean inMiddle, Lead lead) {}

    LineLabels(String path, BitSet edited) {
        this.path = path;
        this.edited = edited;
    }

    void add(Candidate candidate, List<LineOdds> odds) {
        int first = candidate.lines().end() - odds.size();
        for (int index = 0; index < odds.size(); index++) {
            int line = first + index;
            Label label =
                    new Label(odds.get(index), line < 0 || candidate.middle().contains(line), candidate.lead());
            labels.merge(line, label, (known, other) -> known.inMiddle() || !other.inMiddle() ? known : other);
        }
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(peaks(this::insertOdds, line -> LineRange.gapBefore(line + 1)));
        findings.addAll(peaks(this::replaceOdds, this::runAround));
        return findings;
    }

    /** The most probable lines first, each with its range, leaving out those that touch a better one. */
    private List<Finding> peaks(ToDoubleFunction<Integer> odds, Function<Integer, LineRange> rangeAt) {
        List<Finding> found = new ArrayList<>();
        labels.entrySet().stream()
                .filter(line -> line.getValue().inMiddle() && odds.applyAsDouble(line.getKey()) >= MIN_PROBABILITY)
                .sorted(Comparator.comparingDouble(line -> -odds.applyAsDouble(line.getKey())))
                .forEach(line -> {
                    LineRange range = rangeAt.apply(line.getKey());
                    int reach = range.isEmpty() ? 1 : 0;
                    if (found.stream().allMatch(better -> better.place().range().distanceTo(range) > reach)) {
                        found.add(new Finding(
                                new Place(path, range),
                                odds.applyAsDouble(line.getKey()),
                                line.getValue().lead()));
                    }
                });
        return found;
    }

    /** The line with its neighbours that are at least half as likely to be replaced. */
    private LineRange runAround(int line) {
        double enough = replaceOdds(line) / 2;
        int start = line;
        int end = line + 1;
        while (replaceOdds(start - 1) > enough) {
            start--;
        }
        while (replaceOdds(end) > enough) {
            end++;
        }
        return new LineRange(start, end);
    }

    // What the user has just written is theirs: nothing replaces it or goes into it.

    private double replaceOdds(int line) {
        Label label = labels.get(line);
        return label == null || line < 0 || edited.get(line) ? 0 : label.odds().replace();
    }

    private double insertOdds(int line) {
        Label label = labels.get(line);
        return label == null || (line >= 0 && edited.get(line) && edited.get(line + 1))
                ? 0
                : label.odds().insert();
    }
}
