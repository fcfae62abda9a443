package dev.coedpilot.engine.rank;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.history.Edit;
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
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts together what the screen, the rules and the transformer say about each proposed place. */
public final class PlaceFeatures {
    private final PredictionContext context;
    private final Rewrites rewrites;
    private final FollowUps followUps;
    private final FollowerFeatures followers;
    private final Shortlist shortlist;
    private final Labels labels;
    private final Map<Integer, Rivals> rivals = new HashMap<>();

    public PlaceFeatures(
            PredictionContext context, Rewrites rewrites, FollowUps followUps, Shortlist shortlist, Labels labels) {
        this.context = context;
        this.rewrites = rewrites;
        this.followUps = followUps;
        this.shortlist = shortlist;
        this.labels = labels;
        followers = new FollowerFeatures(followUps);
        shortlist.scoredLines().values().stream()
                .collect(Collectors.groupingBy(line -> context.groups().number(line.cause())))
                .forEach((group, lines) -> rivals.put(group, new Rivals(lines, labels)));
    }

    public List<ProposedPlace> of(List<Place> places) {
        return places.stream().flatMap(place -> of(place).stream()).toList();
    }

    /** Empty in an empty file, which has no line to know anything about. */
    private Optional<ProposedPlace> of(Place place) {
        LineRange range = place.range();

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
                    features.add("otherKind", isInsertion ? labels.replace(best) : labels.insert(best))
                            .add("isInMiddle", lines.stream().anyMatch(labels::isInMiddle))
                            .add("overlap", isInsertion ? Double.NaN : expectedOverlap(lines, labels::replace))
                            .add("agreement", Math.sqrt(mean(lines, label) * mean(screened, screen)));
                    describe(screened, screen, features.about("prospect"));
                    features.add("otherKind", isInsertion ? line.replace() : line.insert())
                            .add("overlap", isInsertion ? Double.NaN : expectedOverlap(lines, shortlist::replace));
                    describeExtent(place, line.cause(), features.about("place"));
                    requireNonNull(rivals.get(context.groups().number(line.cause())))
                            .describe(screen.applyAsDouble(best), features);
                    followers.describe(place, features);
                    return new ProposedPlace(
                            place,
                            line.cause(),
                            mean(screened, screen),
                            mean(lines, label),
                            followUps.at(place),
                            features.addAll(line.features()));
                });
    }

    private void describeExtent(Place place, Optional<Edit> cause, Features features) {
        LineRange range = place.range();
        Text text = context.text(place.path());
        List<String> lines = text.lines(range);
        features.add("lines", range.size())
                .add(
                        "linesShortOfStatements",
                        range.isEmpty()
                                ? Double.NaN
                                : Layout.statements(text, range).size() - range.size())
                .add(
                        "linesOverCause",
                        range.size()
                                - cause.map(edit -> edit.change().before().size())
                                        .orElse(0))
                .add("openBrackets", Layout.openBrackets(lines))
                .add("blankLines", lines.stream().filter(String::isBlank).count())
                .add("rewritten", rewrittenShare(place))
                .add(
                        "isRewrite",
                        rewrites.within(place).stream()
                                .anyMatch(rewrite -> rewrite.place().equals(place)));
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

    /** Dice's coefficient of these lines and the change that the chances suggest, were their best line sure to be in it. */
    private static double expectedOverlap(List<FileLine> lines, ToDoubleFunction<FileLine> chance) {
        DoubleSummaryStatistics inside = known(lines, chance);
        double outside = tail(lines.get(0), -1, inside.getMax(), chance)
                + tail(lines.get(lines.size() - 1), 1, inside.getMax(), chance);
        return inside.getCount() == 0
                ? Double.NaN
                : 2 * inside.getSum() / (inside.getCount() * inside.getMax() + inside.getSum() + outside);
    }

    /** The chances beyond an edge. A change is unbroken, so a line counts for no more than the one before it. */
    private static double tail(FileLine edge, int step, double peak, ToDoubleFunction<FileLine> chance) {
        double sum = 0;
        double least = peak;
        for (FileLine fileLine = edge.movedBy(step);
                chance.applyAsDouble(fileLine) > peak / 10;
                fileLine = fileLine.movedBy(step)) {
            least = Math.min(least, chance.applyAsDouble(fileLine));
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
