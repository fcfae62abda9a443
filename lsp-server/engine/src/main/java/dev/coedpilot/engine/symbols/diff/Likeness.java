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
    private int size;

    private Likeness(Stream<Node> tokens) {
        tokens.filter(token -> !token.hasText(token.type())).forEach(token -> {
            counts.merge(token.text(), 1, Integer::sum);
            size++;
        });
    }

    static Likeness of(SourceFile file) {
        return new Likeness(file.root().tokens().stream());
    }

    /** Without its own name, wherever that stands. */
    static Likeness of(Declaration declaration) {
        String name = declaration.name();
        return new Likeness(declaration.node().tokens().stream().filter(token -> !token.hasText(name)));
    }

    int size() {
        return size;
    }

    /** Dice's coefficient: 1 for the same words, also for none, and 0 if none is shared. */
    double to(Likeness other) {
        int shared = counts.entrySet().stream()
                .mapToInt(word -> Math.min(word.getValue(), other.counts.getOrDefault(word.getKey(), 0)))
                .sum();
        return size + other.size == 0 ? 1 : 2.0 * shared / (size + other.size);
    }
}
