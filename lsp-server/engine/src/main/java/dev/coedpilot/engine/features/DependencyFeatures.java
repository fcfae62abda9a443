package dev.coedpilot.engine.features;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.dependency.Dependencies;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.text.FileLine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether a line uses what the edits declare, or declares what they use, by the dependency model. */
final class DependencyFeatures implements FeatureExtractor {
    private final PredictionContext context;
    private final Map<String, Dependencies.Scores> byText = new HashMap<>();

    DependencyFeatures(PredictionContext context) {
        this.context = context;
    }

    /** Lines must go through this before they are described, as the model is much faster on many at once. */
    void prepare(List<FileLine> lines) {
        byText.putAll(context.dependencies()
                .of(lines.stream()
                        .map(context::line)
                        .filter(line -> !byText.containsKey(line))
                        .toList()));
    }

    @Override
    public void describe(FileLine fileLine, Features features) {
        Dependencies.Scores own = requireNonNull(byText.get(context.line(fileLine)));
        for (Dependencies.Side side : Dependencies.Side.values()) {
            features.about("dependencyUses").add(nameOf(side), own.uses().getOrDefault(side, Double.NaN));
            features.about("dependencyUsedBy").add(nameOf(side), own.usedBy().getOrDefault(side, Double.NaN));
        }
    }

    private static String nameOf(Dependencies.Side side) {
        return switch (side) {
            case OLD -> "OLD";
            case NEW -> "NEW";
            case DECLARATION -> "HEADING";
        };
    }
}
