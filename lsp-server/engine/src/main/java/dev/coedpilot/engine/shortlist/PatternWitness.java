package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rewrites that change a line or insert after it, and how well the best of them fits. */
final class PatternWitness implements Witness {
    private final Map<Spot, List<Rewrite>> replacing = new HashMap<>();
    private final Map<Spot, List<Rewrite>> inserting = new HashMap<>();
    private final Map<String, Long> counts;
    private final Map<String, Long> headings = new HashMap<>();

    private final Traces traces;

    PatternWitness(Traces traces, Rewrites rewrites) {
        this.traces = traces;
        for (Rewrite rewrite : rewrites.all()) {
            Place place = rewrite.place();
            Spot first = Spot.of(place);
            for (int line = 0; line < Math.max(place.range().size(), 1); line++) {
                (place.range().isEmpty() ? inserting : replacing)
                        .computeIfAbsent(first.movedBy(line), spot -> new ArrayList<>())
                        .add(rewrite);
            }
        }
        counts = replacing.keySet().stream().collect(Collectors.groupingBy(Spot::path, Collectors.counting()));
    }

    Optional<Rewrite> best(Spot spot) {
        return Stream.of(replacing, inserting)
                .flatMap(rewrites -> rewrites.getOrDefault(spot, List.of()).stream())
                .findFirst();
    }

    @Override
    public void describe(Spot spot, Evidence evidence) {
        List<Rewrite> replacements = replacing.getOrDefault(spot, List.of());
        List<Rewrite> insertions = inserting.getOrDefault(spot, List.of());
        evidence.about("patternAgreement");
        for (Rewrite.Kind kind : Rewrite.Kind.values()) {
            double agreement = -1;
            for (List<Rewrite> rewrites : List.of(replacements, insertions)) {
                for (Rewrite rewrite : rewrites) {
                    if (rewrite.kind() == kind) {
                        agreement = Math.max(
                                agreement, rewrite.fit().left() + rewrite.fit().right());
                    }
                }
            }
            evidence.add(kind.name(), agreement);
        }
        describe(replacements, evidence.about("patternReplace"));
        // A name whose only heading was changed leaves its uses broken, whichever rule fits them best.
        evidence.add(
                        "headingsLeft",
                        replacements.stream()
                                .filter(rewrite -> !rewrite.isDoubtful()
                                        && (rewrite.kind() == Rewrite.Kind.RENAME
                                                || rewrite.kind() == Rewrite.Kind.CALLER))
                                .filter(this::changedAHeadingOfSubject)
                                .mapToDouble(rewrite -> headings.computeIfAbsent(rewrite.subject(), traces::headingsOf))
                                .min()
                                .orElse(Double.NaN))
                .add("linesInFile", counts.getOrDefault(spot.path(), 0L))
                .add("above", replacing.containsKey(spot.movedBy(-1)))
                .add("below", replacing.containsKey(spot.movedBy(1)));
        describe(insertions, evidence.about("patternInsert"));
    }

    private boolean changedAHeadingOfSubject(Rewrite rewrite) {
        return rewrite.kind() == Rewrite.Kind.CALLER
                || rewrite.source().stream()
                        .flatMap(edit -> edit.change().before().stream())
                        .anyMatch(line -> Layout.isHeadingOf(rewrite.subject(), line));
    }

    /** A name that is new to the project was most likely brought in by a rename, which must go all the way. */
    private double useOfAdded(Rewrite rewrite) {
        Place place = rewrite.place();
        return traces.leastUse(
                Names.onlyIn(rewrite.lines(), traces.text(place.path()).lines(place.range())));
    }

    @SuppressWarnings("EnumOrdinal") // The forests read these numbers, so a new order needs a new fit.
    private void describe(List<Rewrite> rewrites, Evidence evidence) {
        Function<ToDoubleFunction<Rewrite>, Double> ofBest =
                measure -> rewrites.isEmpty() ? Double.NaN : measure.applyAsDouble(rewrites.get(0));
        evidence.add("rewrites", rewrites.size())
                .add(
                        "fewestMatches",
                        rewrites.stream()
                                .mapToDouble(rewrite -> rewrite.fit().matches())
                                .min()
                                .orElse(Double.NaN))
                .add("kind", ofBest.apply(best -> best.kind().ordinal()))
                .add("oldLines", ofBest.apply(best -> best.place().range().size()))
                .add("newLines", ofBest.apply(best -> best.lines().size()))
                .add("useOfAdded", ofBest.apply(this::useOfAdded))
                .add(
                        "headingsOfSubject",
                        ofBest.apply(best -> best.subject().isEmpty()
                                ? Double.NaN
                                : headings.computeIfAbsent(best.subject(), traces::headingsOf)))
                .add("age", ofBest.apply(best -> best.source().map(Edit::age).orElse(-1)))
                .add("examples", ofBest.apply(best -> best.fit().examples()))
                .add("matches", ofBest.apply(best -> best.fit().matches()))
                .add("matchesInFile", ofBest.apply(best -> best.fit().matchesInFile()))
                .add("passedOver", ofBest.apply(best -> best.fit().passedOver()))
                .add("left", ofBest.apply(best -> best.fit().left()))
                .add("right", ofBest.apply(best -> best.fit().right()))
                .add("sharedByExamples", ofBest.apply(best -> best.fit().sharedByExamples()))
                .add("rarity", ofBest.apply(best -> best.fit().rarity()))
                .add("zone", ofBest.apply(best -> best.fit().zone().ordinal()))
                .add("inSameZone", ofBest.apply(best -> best.fit().inSameZone() ? 1 : 0))
                .add("inSameKindOfLine", ofBest.apply(best -> best.fit().inSameKindOfLine() ? 1 : 0))
                .add("isFromHeading", ofBest.apply(best -> best.fit().isFromHeading() ? 1 : 0))
                .add("shareOfEdit", ofBest.apply(best -> best.fit().shareOfEdit()));
    }
}
