package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.shortlist.Spot;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges the chances of single lines into places. They may overlap: the ranker chooses among them. */
public final class Proposals {
    /** Below these a place is noise, even in a list that the user asked for. */
    private static final double MIN_LABEL = 0.02;

    private static final double MIN_PROSPECT = 0.01;

    private static final double MIN_WIDENED = 0.2;

    /** The longest edit that the model has learned to write. */
    private static final int MAX_LINES = 15;

    private final Moment moment;
    private final Set<Place> places = new LinkedHashSet<>();

    private Proposals(Moment moment) {
        this.moment = moment;
    }

    /** None is in the lines that the user has just written. */
    public static List<Place> of(Shortlist shortlist, Labels labels) {
        Proposals proposals = new Proposals(shortlist.survey().traces().moment());
        List<Spot> read = labels.inMiddles();
        List<Spot> unread = shortlist.prospects().keySet().stream()
                .filter(spot -> !labels.isInMiddle(spot))
                .toList();
        proposals.addRuns(read, labels::replace, MIN_LABEL);
        proposals.addWiderRuns(labels);
        proposals.addRuns(read, spot -> Math.sqrt(labels.replace(spot) * shortlist.replace(spot)), MIN_LABEL);
        proposals.addRuns(unread, shortlist::replace, MIN_PROSPECT);
        proposals.addGaps(read, labels::insert, MIN_LABEL);
        proposals.addGaps(unread, shortlist::insert, MIN_PROSPECT);
        proposals.addRewrites(shortlist);
        return List.copyOf(proposals.places);
    }

    /** Each peak with its neighbours that are at least half as likely to be replaced. */
    private void addRuns(List<Spot> spots, ToDoubleFunction<Spot> chance, double least) {
        Set<Spot> taken = new HashSet<>();
        for (Spot peak : peaks(spots, chance, least)) {
            if (taken.contains(peak) || !moment.isOpenToChange(peak.asLine())) {
                continue;
            }
            Predicate<Spot> joins = spot -> chance.applyAsDouble(spot) > chance.applyAsDouble(peak) / 2
                    && !taken.contains(spot)
                    && moment.isOpenToChange(spot.asLine());
            LineRange run = grown(peak, joins);
            places.add(new Place(peak.path(), run));
            IntStream.rangeClosed(run.start() - 1, run.end()).forEach(line -> taken.add(new Spot(peak.path(), line)));
        }
    }

    /** The transformer is often sure of one line of a change, and lukewarm about the rest of its statement or block. */
    private void addWiderRuns(Labels labels) {
        for (Place run : List.copyOf(places)) {
            Spot first = Spot.of(run);
            double peak = IntStream.range(0, run.range().size())
                    .mapToDouble(line -> labels.replace(first.movedBy(line)))
                    .max()
                    .orElse(0);
            if (peak >= MIN_WIDENED) {
                LineRange lukewarm = grown(
                        first,
                        spot -> run.range().contains(spot.line())
                                || (labels.replace(spot) > peak / 5 && moment.isOpenToChange(spot.asLine())));
                Stream.of(lukewarm, Layout.statements(moment.snapshot().text(run.path()), run.range()))
                        .filter(range -> range.size() <= MAX_LINES)
                        .map(range -> new Place(run.path(), range))
                        .filter(moment::isOpenToChange)
                        .forEach(places::add);
            }
        }
    }

    private static LineRange grown(Spot from, Predicate<Spot> joins) {
        int above = 0;
        int below = 0;
        while (above + 1 < MAX_LINES && joins.test(from.movedBy(-above - 1))) {
            above++;
        }
        while (above + below + 1 < MAX_LINES && joins.test(from.movedBy(below + 1))) {
            below++;
        }
        return new LineRange(from.line() - above, from.line() + below + 1);
    }

    private void addGaps(List<Spot> spots, ToDoubleFunction<Spot> chance, double least) {
        Set<Spot> taken = new HashSet<>();
        for (Spot peak : peaks(spots, chance, least)) {
            if (!taken.contains(peak) && moment.isOpenToChange(peak.asGap())) {
                places.add(peak.asGap());
                taken.addAll(List.of(peak.movedBy(-1), peak.movedBy(1)));
            }
        }
    }

    private static List<Spot> peaks(List<Spot> spots, ToDoubleFunction<Spot> chance, double least) {
        return spots.stream()
                .filter(spot -> chance.applyAsDouble(spot) >= least)
                .sorted(Comparator.comparingDouble(chance).reversed())
                .toList();
    }

    /** A rewrite's own lines; for single lines, the run of those that have a rewrite of about the same chance. */
    private void addRewrites(Shortlist shortlist) {
        Map<Spot, Double> singleLines = new LinkedHashMap<>();
        for (Rewrite rewrite : shortlist.survey().rewrites().all()) {
            Place place = rewrite.place();
            Spot spot = Spot.of(place);
            double chance = place.range().isEmpty() ? shortlist.insert(spot) : shortlist.replace(spot);
            if (place.range().size() == 1) {
                singleLines.put(spot, chance);
            } else if (chance >= MIN_PROSPECT && moment.isOpenToChange(place)) {
                places.add(place);
            }
        }
        addRuns(List.copyOf(singleLines.keySet()), spot -> singleLines.getOrDefault(spot, 0.0), MIN_PROSPECT);
    }
}
