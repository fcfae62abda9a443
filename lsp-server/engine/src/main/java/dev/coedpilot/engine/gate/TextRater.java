package dev.coedpilot.engine.gate;

import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.fitted.Scorer;
import dev.coedpilot.engine.gate.Gate.Passed;
import dev.coedpilot.engine.generate.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Gives each of a place's texts its chance of being exactly the one that is wanted. */
public record TextRater(Scorer scorer) {
    public static TextRater fitted() {
        return new TextRater(new Forest(new FittedFile("texts.txt")));
    }

    /** Best first. A rule's exact text leads, as the model misses plain repeats and doubts new names. */
    public List<Option> rate(List<Passed> passed) {
        double[] chances = scorer.scores(passed.stream().map(Passed::features).toList());
        // As in fit_texts.py: at most one of them is right.
        double total = Math.max(DoubleStream.of(chances).sum(), 1);
        List<Integer> order = IntStream.range(0, passed.size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(
                                index -> !passed.get(index).isRulesText())
                        .thenComparingDouble(index -> -chances[index]))
                .toList();
        List<Option> options = new ArrayList<>();
        double most = 1;
        for (int index : order) {
            most = Math.min(most, chances[index] / total);
            options.add(passed.get(index).option().withConfidence(most));
        }
        return options;
    }
}
