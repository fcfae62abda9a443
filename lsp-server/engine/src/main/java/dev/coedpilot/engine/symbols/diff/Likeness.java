package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The names and literals of some code, for telling how much of it is in other code. */
final class Likeness {
    private final Map<String, Integer> counts = new HashMap<>();
    private final String name;
    private int size;

    private Likeness(Stream<Node> tokens, String name) {
        this.name = name;
        tokens.filter(token -> !token.hasText(token.type()) && !token.hasText(name))
                .forEach(token -> {
                    counts.merge(token.text(), 1, Integer::sum);
                    size++;
                });
    }

    static Likeness of(SourceFile file) {
        return new Likeness(file.root().tokens().stream(), "");
    }

    /** Without its own name, wherever that stands. */
    static Likeness of(Declaration declaration) {
        return new Likeness(declaration.node().tokens().stream(), declaration.name());
    }

    int size() {
        return size;
    }

    /** Dice's coefficient: 1 for the same words, also for none, and 0 if none is shared. */
    double to(Likeness other) {
        int shared = counts.entrySet().stream()
                .mapToInt(word -> Math.min(word.getValue(), other.counts.getOrDefault(word.getKey(), 0)))
                .sum();
        // A renamed declaration may still hold its old name, as a class does in its constructors.
        int total = size - counts.getOrDefault(other.name, 0) + other.size - other.counts.getOrDefault(name, 0);
        return total == 0 ? 1 : 2.0 * shared / total;
    }
}
