package dev.coedpilot.syntax.python.resolve;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Remembers answers, and gives a fallback to a question that depends on itself or on too long a chain of others. */
final class Memo<K, V> {
    private static final int DEEPEST = 40;

    private final Map<K, V> answers = new HashMap<>();
    private final Set<K> open = new HashSet<>();
    private final V fallback;

    Memo(V fallback) {
        this.fallback = fallback;
    }

    V get(K key, Supplier<V> compute) {
        V answer = answers.get(key);
        if (answer != null) {
            return answer;
        }
        if (open.size() >= DEEPEST || !open.add(key)) {
            return fallback;
        }
        try {
            answer = compute.get();
        } finally {
            open.remove(key);
        }
        answers.put(key, answer);
        return answer;
    }
}
