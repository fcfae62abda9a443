package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.shortlist.ScoredLine;
import java.util.List;
import java.util.stream.DoubleStream;

/** The lines that follow from one group of edits, against which each of its places is measured. */
final class Rivals {
    private static final double LIKELY = 0.5;

    private final double[] chances;
    private final double sum;
    private final double[] labels;

    Rivals(List<ScoredLine> lines, Labels read) {
        chances = lines.stream()
                .mapToDouble(line -> Math.max(line.replace(), line.insert()))
                .sorted()
                .toArray();
        sum = DoubleStream.of(chances).sum();
        labels = lines.stream()
                .map(ScoredLine::at)
                .filter(read::isInMiddle)
                .mapToDouble(line -> read.insert(line) + read.replace(line))
                .toArray();
    }

    /** @param chance that of the place's best line, which is one of these */
    void describe(double chance, Features features) {
        double best = chances[chances.length - 1];
        features.about("rivals")
                .add("best", best)
                .add("sum", sum)
                .add("shareOfBest", chance / best)
                .add(
                        "ahead",
                        DoubleStream.of(chances).filter(other -> other > chance).count())
                .about("label")
                .add("bestOfRivals", DoubleStream.of(labels).max().orElse(0))
                .add(
                        "likelyRivals",
                        DoubleStream.of(labels).filter(label -> label > LIKELY).count());
    }
}
