package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.fitted.Scorer;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.shortlist.Survey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each place its chance of being part of the user's change, and keeps the best of those that overlap. */
public record Ranker(Scorer correction, double threshold) {
    /** Nothing was learned about manuals, build files or vendored code, so a place there stays well under the default threshold. */
    private static final double UNFAMILIAR_FILE = 0.5;

    /** As in {@code fit_ranker.py}. */
    private static final double LEAST_SCREENED = 0.002;

    private static final double MOST_SCREENED = 0.98;

    public static Ranker fitted(double threshold) {
        return new Ranker(new Forest(new FittedFile("rank.txt")), threshold);
    }

    /** Best first. */
    public List<Location> rank(List<Case> cases, Survey survey) {
        double[] chances = correction.scores(cases.stream().map(Case::evidence).toList());
        FileAffinity files = survey.traces().affinity();
        Arrays.setAll(
                chances,
                index -> combined(chances[index], cases.get(index).screened())
                        * (files.isFamiliar(cases.get(index).place().path()) ? 1 : UNFAMILIAR_FILE));
        List<Location> ranked = new ArrayList<>();
        IntStream.range(0, cases.size())
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -chances[index]))
                .forEachOrdered(index -> {
                    Case next = cases.get(index);
                    if (ranked.stream().noneMatch(better -> better.place().isSameAs(next.place()))) {
                        // Rounded, so that the figure that users see is the one that decides the flag.
                        double shown = Math.round(chances[index] * 10_000) / 10_000.0;
                        ranked.add(new Location(next.place(), shown, shown >= threshold, Reasons.of(next, survey)));
                    }
                });
        return ranked;
    }

    /** Multiplies their odds. The screen has learned from far more examples, so the ranker only learns to correct it. */
    private static double combined(double correction, double screened) {
        double bounded = Math.min(Math.max(screened, LEAST_SCREENED), MOST_SCREENED);
        return correction * bounded / (correction * bounded + (1 - correction) * (1 - bounded));
    }
}
