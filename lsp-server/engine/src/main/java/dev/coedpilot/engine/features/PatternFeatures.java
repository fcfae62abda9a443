package dev.coedpilot.engine.features;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Token;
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
final class PatternFeatures implements FeatureExtractor {
    private final Map<FileLine, List<Rewrite>> replacing = new HashMap<>();
    private final Map<FileLine, List<Rewrite>> inserting = new HashMap<>();
    private final Map<String, Long> counts;
    private final Map<String, Long> declarations = new HashMap<>();

    private final PredictionContext context;

    PatternFeatures(PredictionContext context, Rewrites rewrites) {
        this.context = context;
        for (Rewrite rewrite : rewrites.all()) {
            Place place = rewrite.place();
            FileLine first = FileLine.of(place);
            for (int line = 0; line < Math.max(place.range().size(), 1); line++) {
                (place.range().isEmpty() ? inserting : replacing)
                        .computeIfAbsent(first.movedBy(line), fileLine -> new ArrayList<>())
                        .add(rewrite);
            }
        }
        counts = replacing.keySet().stream().collect(Collectors.groupingBy(FileLine::path, Collectors.counting()));
    }

    Optional<Rewrite> best(FileLine fileLine) {
        return Stream.of(replacing, inserting)
                .flatMap(rewrites -> rewrites.getOrDefault(fileLine, List.of()).stream())
                .findFirst();
    }

    @Override
    public void describe(FileLine fileLine, Features features) {
        List<Rewrite> replacements = replacing.getOrDefault(fileLine, List.of());
        List<Rewrite> insertions = inserting.getOrDefault(fileLine, List.of());
        features.about("patternAgreement");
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
            features.add(kind.name(), agreement);
        }
        describe(replacements, features.about("patternReplace"));
        // A name whose only declaration was changed leaves its uses broken, whichever rule fits them best.
        features.add(
                        "headingsLeft",
                        replacements.stream()
                                .filter(rewrite -> !rewrite.isDoubtful()
                                        && (rewrite.kind() == Rewrite.Kind.RENAME
                                                || rewrite.kind() == Rewrite.Kind.CALLER))
                                .filter(this::changedADeclarationOfSubject)
                                .mapToDouble(rewrite ->
                                        declarations.computeIfAbsent(rewrite.subject(), context::declarationsOf))
                                .min()
                                .orElse(Double.NaN))
                .add("linesInFile", counts.getOrDefault(fileLine.path(), 0L))
                .add("above", replacing.containsKey(fileLine.movedBy(-1)))
                .add("below", replacing.containsKey(fileLine.movedBy(1)));
        describe(insertions, features.about("patternInsert"));
    }

    private boolean changedADeclarationOfSubject(Rewrite rewrite) {
        return rewrite.kind() == Rewrite.Kind.CALLER
                || rewrite.source().stream()
                        .flatMap(edit -> edit.change().before().stream())
                        .anyMatch(line -> Layout.isDeclarationOf(rewrite.subject(), line));
    }

    /** A name that is new to the project was most likely brought in by a rename, which must go all the way. */
    private double useOfAdded(Rewrite rewrite) {
        Place place = rewrite.place();
        return context.leastUse(
                Names.onlyIn(rewrite.lines(), context.text(place.path()).lines(place.range())));
    }

    /** The fitted forests split on these numbers, so a new kind gets a new one and none ever changes. */
    private static int numberOf(Rewrite.Kind kind) {
        return switch (kind) {
            case UNUSED_IMPORT -> 0;
            case NEEDED_IMPORT -> 1;
            case SAME_LINES -> 2;
            case CALLER -> 3;
            case CALLEE -> 4;
            case SAME_CALL -> 5;
            case RENAME -> 6;
            case SAME_TOKENS -> 7;
            case RENAME_VARIANT -> 8;
            case RENAME_PART -> 9;
            case SAME_INSERTION -> 10;
            case SIBLING -> 11;
        };
    }

    private static int numberOf(Token.Zone zone) {
        return switch (zone) {
            case CODE -> 0;
            case STRING -> 1;
            case COMMENT -> 2;
        };
    }

    private void describe(List<Rewrite> rewrites, Features features) {
        Function<ToDoubleFunction<Rewrite>, Double> ofBest =
                measure -> rewrites.isEmpty() ? Double.NaN : measure.applyAsDouble(rewrites.get(0));
        features.add("rewrites", rewrites.size())
                .add(
                        "fewestMatches",
                        rewrites.stream()
                                .mapToDouble(rewrite -> rewrite.fit().matches())
                                .min()
                                .orElse(Double.NaN))
                .add("kind", ofBest.apply(best -> numberOf(best.kind())))
                .add("oldLines", ofBest.apply(best -> best.place().range().size()))
                .add("newLines", ofBest.apply(best -> best.lines().size()))
                .add("useOfAdded", ofBest.apply(this::useOfAdded))
                .add(
                        "headingsOfSubject",
                        ofBest.apply(best -> best.subject().isEmpty()
                                ? Double.NaN
                                : declarations.computeIfAbsent(best.subject(), context::declarationsOf)))
                .add("ageInGroup", ofBest.apply(best -> context.groups().age(best.source())))
                .add(
                        "examplesInFile",
                        ofBest.apply(best -> best.fit().progress().examplesInFile()))
                .add("exampleFiles", ofBest.apply(best -> best.fit().progress().exampleFiles()))
                .add(
                        "leftInExampleFiles",
                        ofBest.apply(best -> best.fit().progress().leftInExampleFiles()))
                .add("skipped", ofBest.apply(best -> best.fit().progress().skipped()))
                .add("examples", ofBest.apply(best -> best.fit().examples()))
                .add("matches", ofBest.apply(best -> best.fit().matches()))
                .add("matchesInFile", ofBest.apply(best -> best.fit().matchesInFile()))
                .add("passedOver", ofBest.apply(best -> best.fit().passedOver()))
                .add("left", ofBest.apply(best -> best.fit().left()))
                .add("right", ofBest.apply(best -> best.fit().right()))
                .add("sharedByExamples", ofBest.apply(best -> best.fit().sharedByExamples()))
                .add("rarity", ofBest.apply(best -> best.fit().rarity()))
                .add("zone", ofBest.apply(best -> numberOf(best.fit().zone())))
                .add("inSameZone", ofBest.apply(best -> best.fit().inSameZone() ? 1 : 0))
                .add("inSameKindOfLine", ofBest.apply(best -> best.fit().inSameKindOfLine() ? 1 : 0))
                .add("isFromHeading", ofBest.apply(best -> best.fit().isFromDeclaration() ? 1 : 0))
                .add("shareOfEdit", ofBest.apply(best -> best.fit().shareOfEdit()));
    }
}
