package dev.coedpilot.engine.rank;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.shortlist.ScoredLine;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Puts together what the screen, the patterns and the transformer say about each proposed place. */
public final class PlaceFeatures {
    private static final double LIKELY = 0.5;

    private final Snapshot snapshot;
    private final Rewrites rewrites;
    private final Shortlist shortlist;
    private final Labels labels;
    private final Features ofPrediction;

    private PlaceFeatures(Snapshot snapshot, Rewrites rewrites, Shortlist shortlist, Labels labels) {
        this.snapshot = snapshot;
        this.rewrites = rewrites;
        this.shortlist = shortlist;
        this.labels = labels;
        List<FileLine> read = labels.inMiddles();
        Collection<ScoredLine> scoredLines = shortlist.scoredLines().values();
        ofPrediction = new Features()
                .about("step")
                .add(
                        "bestLabel",
                        read.stream().mapToDouble(this::anyLabel).max().orElse(0))
                .add(
                        "likelyLabels",
                        read.stream()
                                .filter(fileLine -> anyLabel(fileLine) > LIKELY)
                                .count())
                .add(
                        "bestProspect",
                        scoredLines.stream()
                                .mapToDouble(ScoredLine::replace)
                                .max()
                                .orElse(0))
                .add(
                        "prospects",
                        scoredLines.stream().mapToDouble(ScoredLine::replace).sum());
    }

    public static List<ProposedPlace> of(
            List<Place> places, Snapshot snapshot, Rewrites rewrites, Shortlist shortlist, Labels labels) {
        PlaceFeatures features = new PlaceFeatures(snapshot, rewrites, shortlist, labels);
        return places.stream().flatMap(place -> features.of(place).stream()).toList();
    }

    private double anyLabel(FileLine fileLine) {
        return fileLine.line() < 0 ? labels.insert(fileLine) : labels.insert(fileLine) + labels.replace(fileLine);
    }

    /** Empty in an empty file, which has no line to know anything about. */
    private Optional<ProposedPlace> of(Place place) {
        LineRange range = place.range();
        Text text = snapshot.text(place.path());
        boolean isInsertion = range.isEmpty();
        ToDoubleFunction<FileLine> label = isInsertion ? labels::insert : labels::replace;
        ToDoubleFunction<FileLine> screen = isInsertion ? shortlist::insert : shortlist::replace;
        List<FileLine> lines = IntStream.range(isInsertion ? range.start() - 1 : range.start(), range.end())
                .mapToObj(line -> new FileLine(place.path(), line))
                .toList();
        List<FileLine> screened = isInsertion ? List.of(FileLine.of(place)) : lines;
        return screened.stream()
                .filter(shortlist.scoredLines()::containsKey)
                .max(Comparator.comparingDouble(screen))
                .map(best -> {
                    ScoredLine line = requireNonNull(shortlist.scoredLines().get(best));
                    Features features = new Features();
                    describe(lines, label, features.about("label"));
                    features.add("otherKind", (isInsertion ? labels.replace(best) : labels.insert(best)))
                            .add("isInMiddle", lines.stream().anyMatch(labels::isInMiddle));
                    describe(screened, screen, features.about("prospect"));
                    features.about("place")
                            .add("lines", range.size())
                            .add("overlap", isInsertion ? Double.NaN : expectedOverlap(lines))
                            .add(
                                    "linesShortOfStatements",
                                    isInsertion
                                            ? Double.NaN
                                            : Layout.statements(text, range).size() - range.size())
                            .add("rewritten", rewrittenShare(place))
                            .add("agreement", Math.sqrt(mean(lines, label) * mean(screened, screen)))
                            .addAll(ofPrediction)
                            .addAll(line.features());
                    return new ProposedPlace(place, line.cause(), mean(screened, screen), features);
                });
    }

    private static void describe(List<FileLine> lines, ToDoubleFunction<FileLine> chance, Features features) {
        DoubleSummaryStatistics inside = known(lines, chance);
        boolean isKnown = inside.getCount() > 0;
        features.add("mean", mean(lines, chance))
                .add("most", isKnown ? inside.getMax() : Double.NaN)
                .add("least", isKnown ? inside.getMin() : Double.NaN)
                .add("above", chance.applyAsDouble(lines.get(0).movedBy(-1)))
                .add("below", chance.applyAsDouble(lines.get(lines.size() - 1).movedBy(1)));
    }

    private static double mean(List<FileLine> lines, ToDoubleFunction<FileLine> chance) {
        DoubleSummaryStatistics inside = known(lines, chance);
        return inside.getCount() > 0 ? inside.getAverage() : Double.NaN;
    }

    private static DoubleSummaryStatistics known(List<FileLine> lines, ToDoubleFunction<FileLine> chance) {
        return lines.stream()
                .mapToDouble(chance)
                .filter(value -> !Double.isNaN(value))
                .summaryStatistics();
    }

    /** Dice's coefficient of these lines and the change that the labels suggest, were their best line sure to be in it. */
    private double expectedOverlap(List<FileLine> lines) {
        DoubleSummaryStatistics inside = known(lines, labels::replace);
        double outside =
                tail(lines.get(0), -1, inside.getMax()) + tail(lines.get(lines.size() - 1), 1, inside.getMax());
        return inside.getCount() == 0
                ? Double.NaN
                : 2 * inside.getSum() / (inside.getCount() * inside.getMax() + inside.getSum() + outside);
    }

    /** The labels beyond an edge. A change is unbroken, so a line counts for no more than the one before it. */
    private double tail(FileLine edge, int step, double peak) {
        double sum = 0;
        double least = peak;
        for (FileLine fileLine = edge.movedBy(step);
                labels.replace(fileLine) > peak / 10;
                fileLine = fileLine.movedBy(step)) {
            least = Math.min(least, labels.replace(fileLine));
            sum += least;
        }
        return sum;
    }

    private double rewrittenShare(Place place) {
        List<Rewrite> inside = rewrites.within(place);
        BitSet lines = new BitSet();
        inside.forEach(rewrite -> lines.set(
                rewrite.place().range().start(), rewrite.place().range().end()));
        return place.range().isEmpty()
                ? Math.min(inside.size(), 1)
                : (double) lines.cardinality() / place.range().size();
    }
}
