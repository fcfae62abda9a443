package dev.coedpilot.engine.features;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.text.FileLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Computes all the features of lines that need no transformer. */
public final class LineFeatures {
    /** A nearby edit is a line's cause, unless a rewrite or a clue this strong names another. */
    private static final double STRONG_CLUE = 0.3;

    private final PredictionContext context;
    private final PatternFeatures patterns;
    private final DependencyFeatures dependencies;
    private final List<FeatureExtractor> extractors;

    public LineFeatures(PredictionContext context, Rewrites rewrites, Map<String, Double> fileScores) {
        this.context = context;
        patterns = new PatternFeatures(context, rewrites);
        dependencies = new DependencyFeatures(context);
        extractors = List.of(
                new NameFeatures(context),
                new SimilarityFeatures(context),
                new PositionFeatures(context, fileScores),
                new ShapeFeatures(context),
                new BlockFeatures(context),
                new DeltaFeatures(context),
                new NeighbourFeatures(context),
                new EditFeatures(context, this::causeOf),
                patterns,
                dependencies);
    }

    /** One entry for each line. */
    public List<Features> of(List<FileLine> lines) {
        dependencies.prepare(lines);
        return lines.stream()
                .map(line -> {
                    Features features = new Features();
                    extractors.forEach(extractor -> extractor.describe(line, features));
                    return features;
                })
                .toList();
    }

    /** The edit that a line is most closely tied to; empty if that is the description. */
    public Optional<Edit> causeOf(FileLine line) {
        return patterns.best(line)
                .flatMap(Rewrite::source)
                .or(() -> nearEdit(line))
                .or(() -> context.sources().get(context.clues().source(line)).edit());
    }

    private Optional<Edit> nearEdit(FileLine line) {
        return context.clues().of(line) > STRONG_CLUE
                ? Optional.empty()
                : context.input().editNear(line.asLine());
    }
}
