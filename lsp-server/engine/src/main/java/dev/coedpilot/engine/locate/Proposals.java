package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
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

    private static final double MIN_SCREENED = 0.01;

    /** From these chances a run is proposed in other extents too. */
    private static final double MIN_VARIED_LABEL = 0.2;

    private static final double MIN_VARIED_SCREENED = 0.04;

    /** The longest edit that the model has learned to write. */
    private static final int MAX_LINES = 15;

    private final PredictionInput input;
    private final Set<Place> places = new LinkedHashSet<>();

    private Proposals(PredictionInput input) {
        this.input = input;
    }

    /** None is in the lines that the user has just written. */
    public static List<Place> of(
            PredictionInput input, Rewrites rewrites, List<Place> followed, Shortlist shortlist, Labels labels) {
        Proposals proposals = new Proposals(input);
        List<FileLine> screened = List.copyOf(shortlist.scoredLines().keySet());
        List<FileLine> read = labels.inMiddles();
        proposals.places.addAll(followed);
        proposals
                .addRuns(screened, shortlist::replace, MIN_SCREENED)
                .forEach(run -> proposals.addVariants(run, shortlist::replace, MIN_VARIED_SCREENED));
        proposals
                .addRuns(read, labels::replace, MIN_LABEL)
                .forEach(run -> proposals.addVariants(run, labels::replace, MIN_VARIED_LABEL));
        proposals.addRuns(
                read, fileLine -> Math.sqrt(labels.replace(fileLine) * shortlist.replace(fileLine)), MIN_LABEL);
        proposals.addGaps(screened, shortlist::insert, MIN_SCREENED);
        proposals.addGaps(read, labels::insert, MIN_LABEL);
        proposals.addRewrites(rewrites, shortlist);
        return List.copyOf(proposals.places);
    }

    private record Run(FileLine peak, LineRange lines) {}

    /** Each peak with its neighbours that are at least half as likely to be replaced. */
    private List<Run> addRuns(List<FileLine> fileLines, ToDoubleFunction<FileLine> chance, double least) {
        List<Run> runs = new ArrayList<>();
        Set<FileLine> taken = new HashSet<>();
        for (FileLine peak : peaks(fileLines, chance, least)) {
            if (taken.contains(peak) || !input.isOpenToChange(peak.asLine())) {
                continue;
            }
            Predicate<FileLine> joins = fileLine -> chance.applyAsDouble(fileLine) > chance.applyAsDouble(peak) / 2
                    && !taken.contains(fileLine)
                    && input.isOpenToChange(fileLine.asLine());
            LineRange run = grown(peak, joins);
            places.add(new Place(peak.path(), run));
            runs.add(new Run(peak, run));
            IntStream.rangeClosed(run.start() - 1, run.end())
                    .forEach(line -> taken.add(new FileLine(peak.path(), line)));
        }
        return runs;
    }

    /** A model is often sure of one line of a change, and lukewarm about the rest of its statement or block. */
    private void addVariants(Run run, ToDoubleFunction<FileLine> chance, double least) {
        FileLine peak = run.peak();
        double most = chance.applyAsDouble(peak);
        if (most >= least) {
            LineRange lukewarm = grown(
                    peak,
                    fileLine -> chance.applyAsDouble(fileLine) > most / 5 && input.isOpenToChange(fileLine.asLine()));
            Stream.of(
                            peak.asLine().range(),
                            lukewarm,
                            Layout.statements(input.snapshot().text(peak.path()), run.lines()))
                    .filter(range -> range.size() <= MAX_LINES)
                    .map(range -> new Place(peak.path(), range))
                    .filter(input::isOpenToChange)
                    .forEach(places::add);
        }
    }

    private static LineRange grown(FileLine from, Predicate<FileLine> joins) {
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

    private void addGaps(List<FileLine> fileLines, ToDoubleFunction<FileLine> chance, double least) {
        Set<FileLine> taken = new HashSet<>();
        for (FileLine peak : peaks(fileLines, chance, least)) {
            if (!taken.contains(peak) && input.isOpenToChange(peak.asGap())) {
                places.add(peak.asGap());
                taken.addAll(List.of(peak.movedBy(-1), peak.movedBy(1)));
            }
        }
    }

    private static List<FileLine> peaks(List<FileLine> fileLines, ToDoubleFunction<FileLine> chance, double least) {
        return fileLines.stream()
                .filter(fileLine -> chance.applyAsDouble(fileLine) >= least)
                .sorted(Comparator.comparingDouble(chance).reversed())
                .toList();
    }

    /** A rewrite's own lines; for single lines, the run of those that have a rewrite of about the same chance. */
    private void addRewrites(Rewrites rewrites, Shortlist shortlist) {
        Map<FileLine, Double> singleLines = new LinkedHashMap<>();
        for (Rewrite rewrite : rewrites.all()) {
            Place place = rewrite.place();
            FileLine fileLine = FileLine.of(place);
            double chance = place.range().isEmpty() ? shortlist.insert(fileLine) : shortlist.replace(fileLine);
            if (place.range().size() == 1) {
                singleLines.put(fileLine, chance);
            } else if (chance >= MIN_SCREENED && input.isOpenToChange(place)) {
                places.add(place);
            }
        }
        addRuns(List.copyOf(singleLines.keySet()), fileLine -> singleLines.getOrDefault(fileLine, 0.0), MIN_SCREENED);
    }
}
