package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.features.FileFeatures;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Perceptron;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The paper's Equation 1: how likely each file is to change too. */
public final class FileLocator {

    private final Perceptron weights = new Perceptron(new FittedFile("files.txt"));

    public double threshold() {
        return weights.threshold();
    }

    public Map<String, Double> scores(PredictionContext context, List<String> paths) {
        double[] scores = weights.scores(FileFeatures.of(context, paths));
        Map<String, Double> byPath = new LinkedHashMap<>();
        IntStream.range(0, scores.length).forEach(file -> byPath.put(paths.get(file), scores[file]));
        return byPath;
    }
}
