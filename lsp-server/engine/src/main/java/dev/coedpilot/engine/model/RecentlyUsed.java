package dev.coedpilot.engine.model;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets the entry which has gone unused for longest. */
public final class RecentlyUsed<K, V> extends LinkedHashMap<K, V> {
    private final int capacity;

    public RecentlyUsed(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > capacity;
    }
}
