package dev.coedpilot.engine.features;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The edits next above and below a line. One that leaves a bracket open, or a block unindented, is half done. */
final class NeighbourFeatures implements FeatureExtractor {
    private final PredictionContext context;
    private final Map<String, List<Edit>> byPath;
    private final Map<Edit, Integer> opened = new HashMap<>();

    NeighbourFeatures(PredictionContext context) {
        this.context = context;
        byPath = context.input().recentEdits().stream()
                .sorted(Comparator.comparingInt(edit -> edit.range().start()))
                .collect(Collectors.groupingBy(Edit::path));
    }

    @Override
    public void describe(FileLine fileLine, Features features) {
        Map<Boolean, List<Edit>> isAbove = byPath.getOrDefault(fileLine.path(), List.of()).stream()
                .collect(Collectors.partitioningBy(edit -> edit.range().start() <= fileLine.line()));
        List<Edit> above = isAbove.getOrDefault(true, List.of());
        List<Edit> below = isAbove.getOrDefault(false, List.of());
        int depth = Layout.depth(context.line(fileLine));
        describe(above, above.size() - 1, depth, features.about("editsAbove"));
        describe(below, 0, depth, features.about("editsBelow"));
    }

    private void describe(List<Edit> edits, int closest, int depth, Features features) {
        Function<ToDoubleFunction<Edit>, Double> ofClosest =
                measure -> edits.isEmpty() ? Double.NaN : measure.applyAsDouble(edits.get(closest));
        features.add(
                        "openBrackets",
                        edits.stream()
                                .mapToLong(edit -> opened.computeIfAbsent(edit, NeighbourFeatures::opened))
                                .sum())
                .add("age", ofClosest.apply(edit -> context.groups().age(Optional.of(edit))))
                .add("oldLines", ofClosest.apply(edit -> edit.change().before().size()))
                .add("newLines", ofClosest.apply(edit -> edit.change().after().size()))
                .add("depth", ofClosest.apply(edit -> edit.depth() - depth))
                .add(
                        "shift",
                        ofClosest.apply(edit -> lastDepth(edit.change().after())
                                - lastDepth(edit.change().before())))
                .add(
                        "isImport",
                        ofClosest.apply(edit -> edit.change().after().stream()
                                .limit(1)
                                .filter(Layout::isImport)
                                .count()));
    }

    private static int opened(Edit edit) {
        return Layout.openBrackets(edit.change().after())
                - Layout.openBrackets(edit.change().before());
    }

    private static double lastDepth(List<String> lines) {
        return lines.isEmpty() || lines.get(lines.size() - 1).isBlank()
                ? Double.NaN
                : Layout.depth(lines.get(lines.size() - 1));
    }
}
