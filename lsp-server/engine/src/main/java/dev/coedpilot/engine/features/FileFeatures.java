package dev.coedpilot.engine.features;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.dependency.Dependencies;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.text.TopK;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The terms of the paper's Equation 1, and further ones for names, the path and the size. */
public final class FileFeatures {
    /** The dependency model reads this many of the best lines in this many of the files with the best clues. */
    private static final int LINES_READ = 6;

    private static final int FILES_READ = 40;

    private static final double LONG_FILE = 10_000;

    private FileFeatures() {}

    /** One entry for each path. */
    public static List<Features> of(PredictionContext context, List<String> paths) {
        Map<String, List<String>> read =
                TopK.of(
                                paths,
                                Comparator.comparingDouble(
                                        path -> -context.clues().best(path)),
                                FILES_READ)
                        .stream()
                        .collect(Collectors.toMap(
                                Function.identity(),
                                path -> context.clues().ranked(path, LINES_READ).stream()
                                        .map(context::line)
                                        .toList()));
        Map<String, Dependencies.Scores> scores = context.dependencies()
                .of(read.values().stream().flatMap(List::stream).toList());
        return paths.stream()
                .map(path -> new Features()
                        .about("file")
                        .add(
                                "dependency",
                                read.getOrDefault(path, List.of()).stream()
                                        .mapToDouble(line ->
                                                requireNonNull(scores.get(line)).strongest())
                                        .max()
                                        .orElse(0))
                        .add("similarity", context.similarity().inFile(path).cosine())
                        .add("names", Math.min(Math.sqrt(context.clues().best(path)), 1))
                        .add("namesAnywhere", context.clues().cover(path))
                        .add("filesAhead", context.clues().filesAhead(path))
                        .add("path", context.affinity().closeness(path))
                        .add("folder", 1.0 / (1 + context.affinity().foldersAway(path)))
                        .add("linked", context.namesEditedFile(path) || context.isNamedByEditedFile(path))
                        .add("size", Math.log1p(context.text(path).size()) / Math.log(LONG_FILE)))
                .toList();
    }
}
