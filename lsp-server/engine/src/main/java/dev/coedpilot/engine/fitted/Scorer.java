package dev.coedpilot.engine.fitted;

import java.util.List;

/** A learned function of features. */
@FunctionalInterface
public interface Scorer {
    /** One score for each. */
    double[] scores(List<Features> all);
}
