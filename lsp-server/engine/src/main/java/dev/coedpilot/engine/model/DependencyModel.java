package dev.coedpilot.engine.model;

import java.util.List;

/** Tells whether one piece of code uses something that another declares (the paper's Equation 2). */
@FunctionalInterface
public interface DependencyModel {
    /** Two pieces of code, each a few consecutive lines. */
    record Pair(List<String> first, List<String> second) {}

    /** The probabilities that the first piece depends on the second, and the second on the first. */
    record Dependence(double firstOnSecond, double secondOnFirst) {
        public static final Dependence NONE = new Dependence(0, 0);
    }

    /** One entry for each pair. */
    List<Dependence> between(List<Pair> pairs);
}
