package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.fitted.Scorer;
import dev.coedpilot.engine.history.Settled;
import dev.coedpilot.engine.pattern.Rewrites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each place its chance of being part of the user's change, and keeps the best of those that overlap. */
public record Ranker(Scorer correction, double threshold) {
    /** Nothing was learned about manuals, build files or vendored code, so a place there stays well under the default threshold. */
    private static final double UNFAMILIAR_FILE = 0.5;

    /** A cautious guess, since the replay runs no compiler. */
    private static final double PROBLEM_ODDS = 3;

    /** As in {@code fit_ranker.py}. */
    private static final double LEAST_SCREENED = 0.002;

    private static final double MOST_SCREENED = 0.98;

    public static Ranker fitted(double threshold) {
        return new Ranker(new Forest(new FittedFile("rank.txt")), threshold);
    }

    /** Takes the screen's word. */
    public static Ranker uncorrected(double threshold) {
        return new Ranker(all -> all.stream().mapToDouble(features -> 0.5).toArray(), threshold);
    }

    /** Best first. */
    public List<Location> rank(List<ProposedPlace> proposed, PredictionContext context, Rewrites rewrites) {
        double[] chances =
                correction.scores(proposed.stream().map(ProposedPlace::features).toList());
        Arrays.setAll(chances, index -> confidence(chances[index], proposed.get(index), context));
        Settled settled = context.input().hints().settled();
        List<Location> ranked = new ArrayList<>();
        IntStream.range(0, proposed.size())
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -chances[index]))
                .forEachOrdered(index -> {
                    ProposedPlace next = proposed.get(index);
                    if (ranked.stream().noneMatch(better -> better.place().isSameAs(next.place()))) {
                        // Rounded, so that the figure that users see is the one that decides the flag.
                        double shown = Math.round(chances[index] * 10_000) / 10_000.0;
                        Reasons.Reason reason = Reasons.of(next, context, rewrites);
                        boolean isFlagged = shown >= threshold && settled.allowsFlag(next.place(), reason.cause());
                        if (!settled.refutes(next.place(), reason.cause())) {
                            ranked.add(new Location(next.place(), shown, isFlagged, reason.text(), reason.cause()));
                        }
                    }
                });
        return ranked;
    }

    /** The screen has learned from far more examples, so the ranker only learns to correct its odds. */
    private static double confidence(double correction, ProposedPlace found, PredictionContext context) {
        double screened = Math.min(Math.max(found.screened(), LEAST_SCREENED), MOST_SCREENED);
        boolean hasProblem = context.input().hints().problems().stream().anyMatch(found.place()::collidesWith);
        double inFavour = correction * screened * (hasProblem ? PROBLEM_ODDS : 1);
        return inFavour
                / (inFavour + (1 - correction) * (1 - screened))
                * (context.affinity().isFamiliar(found.place().path()) ? 1 : UNFAMILIAR_FILE);
    }
}
