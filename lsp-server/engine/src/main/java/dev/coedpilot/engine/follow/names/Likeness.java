package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.index.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** How alike two names are, by their words. */
final class Likeness {
    /** One of two words in common. */
    private static final double ALIKE = 0.5;

    private Likeness() {}

    /** From 0 to 1. */
    static double of(String one, String other) {
        Set<String> words = new HashSet<>(Names.words(one));
        Set<String> others = new HashSet<>(Names.words(other));
        int all = words.size() + others.size();
        words.retainAll(others);
        return 2.0 * words.size() / Math.max(all, 1);
    }

    /** The last of those most like a name, if any is alike. */
    static <T> Optional<T> closest(String name, Collection<T> candidates, Function<T, String> nameOf) {
        T best = null;
        double most = ALIKE;
        for (T each : candidates) {
            String other = nameOf.apply(each);
            double likeness = other.equals(name) ? 0 : of(name, other);
            if (likeness >= most) {
                best = each;
                most = likeness;
            }
        }
        return Optional.ofNullable(best);
    }
}
