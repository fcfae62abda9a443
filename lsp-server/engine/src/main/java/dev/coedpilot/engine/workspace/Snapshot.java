package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Text;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Every readable file of a project at one moment, by path. Paths have {@code /} between their parts. */
public record Snapshot(Map<String, Text> files) {
    public static final Snapshot EMPTY = new Snapshot(Map.of());

    public Snapshot {
        files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    }

    public Optional<Text> find(String path) {
        return Optional.ofNullable(files.get(path));
    }

    public Text text(String path) {
        return find(path).orElseThrow(() -> new IllegalArgumentException("not in the snapshot: " + path));
    }
}
