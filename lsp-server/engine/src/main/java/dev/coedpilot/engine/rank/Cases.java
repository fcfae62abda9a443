package dev.coedpilot.engine.rank;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.shortlist.Prospect;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.shortlist.Spot;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Puts together what the screen, the patterns and the transformer say about each proposed place. */
public final class Cases {
    private static final double LIKELY = 0.5;

    private final Shortlist shortlist;
    private final Labels labels;
    private final Evidence ofStep;

    private Cases(Shortlist shortlist, Labels labels) {
        this.shortlist = shortlist;
        this.labels = labels;
        List<Spot> read = labels.inMiddles();
        Collection<Prospect> prospects = shortlist.prospects().values();
        ofStep = new Evidence()
                .about("step")
                .add(
                        "bestLabel",
                        read.stream().mapToDouble(this::anyLabel).max().orElse(0))
                .add(
                        "likelyLabels",
                        read.stream().filter(spot -> anyLabel(spot) > LIKELY).count())
                .add(
                        "bestProspect",
                        prospects.stream().mapToDouble(Prospect::replace).max().orElse(0))
                .add(
                        "prospects",
                        prospects.stream().mapToDouble(Prospect::replace).sum());
    }

    public static List<Case> of(List<Place> places, Shortlist shortlist, Labels labels) {
        Cases cases = new Cases(shortlist, labels);
        return places.stream().flatMap(place -> cases.of(place).stream()).toList();
    }

    private double anyLabel(Spot spot) {
        return spot.line() < 0 ? labels.insert(spot) : labels.insert(spot) + labels.replace(spot);
    }

    /** Empty in an empty file, which has no line to know anything about. */
    private Optional<Case> of(Place place) {
        LineRange range = place.range();
        Text text = shortlist.survey().traces().moment().snapshot().text(place.path());
        boolean isInsertion = range.isEmpty();
        ToDoubleFunction<Spot> label = isInsertion ? labels::insert : labels::replace;
        ToDoubleFunction<Spot> prospect = isInsertion ? shortlist::insert : shortlist::replace;
        List<Spot> lines = IntStream.range(isInsertion ? range.start() - 1 : range.start(), range.end())
                .mapToObj(line -> new Spot(place.path(), line))
                .toList();
        List<Spot> screened = isInsertion ? List.of(Spot.of(place)) : lines;
        return screened.stream()
                .filter(shortlist.prospects()::containsKey)
                .max(Comparator.comparingDouble(prospect))
                .map(best -> {
                    Evidence evidence = new Evidence();
                    describe(lines, label, evidence.about("label"));
                    evidence.add("otherKind", (isInsertion ? labels.replace(best) : labels.insert(best)))
                            .add("isInMiddle", lines.stream().anyMatch(labels::isInMiddle));
                    describe(screened, prospect, evidence.about("prospect"));
                    evidence.about("place")
                            .add("lines", range.size())
                            .add("overlap", isInsertion ? Double.NaN : expectedOverlap(lines))
                            .add(
                                    "linesShortOfStatements",
                                    isInsertion
                                            ? Double.NaN
                                            : Layout.statements(text, range).size() - range.size())
                            .add("rewritten", rewrittenShare(place))
                            .add("agreement", Math.sqrt(mean(lines, label) * mean(screened, prospect)))
                            .addAll(ofStep)
                            .addAll(requireNonNull(shortlist.prospects().get(best))
                                    .evidence());
                    return new Case(place, best, mean(screened, prospect), evidence);
                });
    }

    private static void describe(List<Spot> lines, ToDoubleFunction<Spot> chance, Evidence evidence) {
        DoubleSummaryStatistics inside = known(lines, chance);
        boolean isKnown = inside.getCount() > 0;
        evidence.add("mean", mean(lines, chance))
                .add("most", isKnown ? inside.getMax() : Double.NaN)
                .add("least", isKnown ? inside.getMin() : Double.NaN)
                .add("above", chance.applyAsDouble(lines.get(0).movedBy(-1)))
                .add("below", chance.applyAsDouble(lines.get(lines.size() - 1).movedBy(1)));
    }

    private static double mean(List<Spot> lines, ToDoubleFunction<Spot> chance) {
        DoubleSummaryStatistics inside = known(lines, chance);
        return inside.getCount() > 0 ? inside.getAverage() : Double.NaN;
    }

    private static DoubleSummaryStatistics known(List<Spot> lines, ToDoubleFunction<Spot> chance) {
        return lines.stream()
                .mapToDouble(chance)
                .filter(value -> !Double.isNaN(value))
                .summaryStatistics();
    }

    /** Dice's coefficient of these lines and the change that the labels suggest, were their best line sure to be in it. */
    private double expectedOverlap(List<Spot> lines) {
        DoubleSummaryStatistics inside = known(lines, labels::replace);
        double outside =
                tail(lines.get(0), -1, inside.getMax()) + tail(lines.get(lines.size() - 1), 1, inside.getMax());
        return inside.getCount() == 0
                ? Double.NaN
                : 2 * inside.getSum() / (inside.getCount() * inside.getMax() + inside.getSum() + outside);
    }

    /** The labels beyond an edge. A change is unbroken, so a line counts for no more than the one before it. */
    private double tail(Spot edge, int step, double peak) {
        double sum = 0;
        double least = peak;
        for (Spot spot = edge.movedBy(step); labels.replace(spot) > peak / 10; spot = spot.movedBy(step)) {
            least = Math.min(least, labels.replace(spot));
            sum += least;
        }
        return sum;
    }

    private double rewrittenShare(Place place) {
        List<Rewrite> rewrites = shortlist.survey().rewrites().within(place);
        BitSet lines = new BitSet();
        rewrites.forEach(rewrite -> lines.set(
                rewrite.place().range().start(), rewrite.place().range().end()));
        return place.range().isEmpty()
                ? Math.min(rewrites.size(), 1)
                : (double) lines.cardinality() / place.range().size();
    }
}
