package dev.coedpilot.engine.fitted;

import java.util.List;

/** A learned function of evidence. */
@FunctionalInterface
public interface Scorer {
    /** One score for each. */
    double[] scores(List<Evidence> all);
}
