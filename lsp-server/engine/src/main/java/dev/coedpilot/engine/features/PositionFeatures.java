package dev.coedpilot.engine.features;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a line is: in what kind of file, and how far from the edits. The order of paths is no feature. */
final class PositionFeatures implements FeatureExtractor {
    private final PredictionContext context;
    private final Map<String, Double> fileScores;
    private final Map<String, Features> files = new HashMap<>();

    /** For each edit, the function or class around it. */
    private final Map<Edit, LineRange> blocks = new HashMap<>();

    PositionFeatures(PredictionContext context, Map<String, Double> fileScores) {
        this.context = context;
        this.fileScores = fileScores;
        for (Edit edit : context.input().recentEdits()) {
            context.input()
                    .snapshot()
                    .find(edit.path())
                    .ifPresent(text -> Layout.declaration(text, edit.range().start(), edit.depth())
                            .ifPresent(line -> blocks.put(edit, Layout.block(text, line))));
        }
    }

    @Override
    public void describe(FileLine fileLine, Features features) {
        features.addAll(files.computeIfAbsent(fileLine.path(), this::ofFile));
        double below = Double.NaN;
        double above = Double.NaN;
        double smallestBlock = Double.NaN;
        for (Edit edit : context.input().recentEdits()) {
            if (edit.path().equals(fileLine.path())) {
                if (edit.range().start() <= fileLine.line()) {
                    below = least(below, fileLine.line() - edit.range().end());
                } else {
                    above = least(above, edit.range().start() - fileLine.line() - 1);
                }
                LineRange block = blocks.get(edit);
                if (block != null && block.contains(fileLine.line())) {
                    smallestBlock = least(smallestBlock, block.size());
                }
            }
        }
        features.about("position")
                .add("linesBelowEdit", below)
                .add("linesAboveEdit", above)
                .add("linesFromEdit", Double.isNaN(above) ? below : least(below, above))
                .add("sizeOfSharedBlock", smallestBlock)
                .add("line", fileLine.line())
                .add("linesToEnd", context.text(fileLine.path()).size() - fileLine.line());
    }

    private static double least(double known, double other) {
        return Double.isNaN(known) ? other : Math.min(known, other);
    }

    private Features ofFile(String path) {
        List<Edit> edits = context.input().recentEdits();
        List<Edit> own = edits.stream().filter(edit -> edit.path().equals(path)).toList();
        FileAffinity affinity = context.affinity();
        return new Features()
                .about("file")
                .add("score", fileScores.getOrDefault(path, Double.NaN))
                .add("edits", own.size())
                .add("ageInGroup", own.isEmpty() ? Double.NaN : context.groups().age(Optional.of(own.get(0))))
                .add("isCounterpart", affinity.isCounterpart(path))
                .add("lines", context.text(path).size())
                .add("isTest", context.isTest(path))
                .add("isFamiliar", affinity.isFamiliar(path))
                .add("isSameLanguage", affinity.isSameLanguage(path))
                .add("isNamesake", affinity.isNamesake(path))
                .add("foldersAway", affinity.foldersAway(path))
                .add("bestClue", context.clues().best(path))
                .add("namesEditedFile", context.namesEditedFile(path))
                .add("isNamedByEditedFile", context.isNamedByEditedFile(path))
                .add("namesAnywhere", context.clues().cover(path))
                .add("filesAhead", context.clues().filesAhead(path));
    }
}
