package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Picks the first few of many things without sorting them all. */
public final class TopK {
    private TopK() {}

    /** The same as the start of a stable sort. */
    public static <T> List<T> of(Collection<T> all, Comparator<? super T> order, int count) {
        List<T> best = new ArrayList<>();
        for (T item : all) {
            if (best.size() < count || order.compare(item, best.get(count - 1)) < 0) {
                best.add(item);
                if (best.size() == count || best.size() == 2 * count) {
                    best.sort(order);
                    best.subList(count, best.size()).clear();
                }
            }
        }
        best.sort(order);
        return best.subList(0, Math.min(count, best.size()));
    }
}
