package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.workspace.BadInputException;

/**
 * What users can adjust in a prediction.
 *
 * @param threshold the confidence from which a location is flagged
 * @param budget the tokens that the line locator may read for one answer
 */
public record Tuning(double threshold, int budget) {
    public static final double DEFAULT_THRESHOLD = 0.7;
    public static final Tuning DEFAULT = new Tuning(DEFAULT_THRESHOLD, 2800);

    public static final int MAX_BUDGET = 1_000_000;

    public Tuning {
        requireThreshold(threshold);
        if (budget < 1 || budget > MAX_BUDGET) {
            throw new BadInputException("budget must be from 1 to " + MAX_BUDGET + " tokens, not " + budget);
        }
    }

    public static void requireThreshold(double threshold) {
        if (!(threshold >= 0 && threshold <= 1)) {
            throw new BadInputException("threshold must be from 0 to 1, not " + threshold);
        }
    }
}
