package dev.coedpilot.engine.shortlist;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.dependency.Dependencies;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Perceptron;
import dev.coedpilot.engine.text.Best;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The paper's Equation 1: how likely each file is to change too. It has further terms for names, the path and the size. */
public final class FileLocator {
    /** The dependency model reads this many of the best lines in this many of the files with the best clues. */
    private static final int LINES_READ = 6;

    private static final int FILES_READ = 40;

    private static final double LONG_FILE = 10_000;

    private final Perceptron weights = new Perceptron(new FittedFile("files.txt"));

    public double threshold() {
        return weights.threshold();
    }

    public Map<String, Double> scores(Traces traces, List<String> paths) {
        double[] scores = weights.scores(evidence(traces, paths));
        Map<String, Double> byPath = new LinkedHashMap<>();
        IntStream.range(0, scores.length).forEach(file -> byPath.put(paths.get(file), scores[file]));
        return byPath;
    }

    /** One entry for each path. */
    public static List<Evidence> evidence(Traces traces, List<String> paths) {
        Map<String, List<String>> read =
                Best.of(
                                paths,
                                Comparator.comparingDouble(
                                        path -> -traces.clues().best(path)),
                                FILES_READ)
                        .stream()
                        .collect(Collectors.toMap(
                                Function.identity(),
                                path -> traces.clues().ranked(path, LINES_READ).stream()
                                        .map(traces::line)
                                        .toList()));
        Map<String, Dependencies.Ties> ties = traces.dependencies()
                .of(read.values().stream().flatMap(List::stream).toList());
        return paths.stream()
                .map(path -> new Evidence()
                        .about("file")
                        .add(
                                "dependency",
                                read.getOrDefault(path, List.of()).stream()
                                        .mapToDouble(line ->
                                                requireNonNull(ties.get(line)).strongest())
                                        .max()
                                        .orElse(0))
                        .add("similarity", traces.similarity().inFile(path).cosine())
                        .add("names", Math.min(Math.sqrt(traces.clues().best(path)), 1))
                        .add("namesAnywhere", traces.clues().cover(path))
                        .add("filesAhead", traces.clues().filesAhead(path))
                        .add("path", traces.affinity().closeness(path))
                        .add("folder", 1.0 / (1 + traces.affinity().foldersAway(path)))
                        .add("linked", traces.namesEditedFile(path) || traces.isNamedByEditedFile(path))
                        .add("size", Math.log1p(traces.text(path).size()) / Math.log(LONG_FILE)))
                .toList();
    }
}
