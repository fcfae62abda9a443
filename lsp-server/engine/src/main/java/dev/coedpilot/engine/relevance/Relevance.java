package dev.coedpilot.engine.relevance;

import dev.coedpilot.engine.features.PriorEditFeatures;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Perceptron;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The paper's Equations 4 and 5: how much each prior edit has to do with a place. */
public final class Relevance implements PriorEditSelector {

    /** The older ones count as irrelevant, unless they led to the place. */
    private static final int MAX_EDITS = 16;

    private final Perceptron network = new Perceptron(new FittedFile("relevance.txt"));
    private final PriorEditFeatures features;

    public Relevance(DependencyModel dependencies, Embeddings embeddings) {
        features = new PriorEditFeatures(dependencies, embeddings);
    }

    /** The edits over the threshold, most relevant first, and always the best one. */
    @Override
    public List<Edit> select(PredictionInput input, Place place) {
        List<Edit> edits = rated(input);
        double[] logOdds = logOdds(input, place);
        List<Integer> ranked = IntStream.range(0, edits.size())
                .boxed()
                .sorted(Comparator.comparingDouble(edit -> -logOdds[edit]))
                .toList();
        return ranked.stream()
                .filter(edit -> edit.equals(ranked.get(0)) || logOdds[edit] > network.threshold())
                .map(edits::get)
                .toList();
    }

    /** The edits that can be relevant at all. */
    public static List<Edit> rated(PredictionInput input) {
        return input.edits().subList(0, Math.min(input.edits().size(), MAX_EDITS));
    }

    /** For each of the {@link #rated} edits. */
    public double[] logOdds(PredictionInput input, Place place) {
        return network.scores(features.of(rated(input), place, input.snapshot()));
    }
}
