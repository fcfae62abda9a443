package dev.coedpilot.bench.finish.check;

import dev.coedpilot.engine.text.Text;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** How a state of a project differs from its clean checkout. */
public record Overlay(Map<String, Text> written, Set<String> deleted) {
    public static final Overlay CLEAN = new Overlay(Map.of(), Set.of());

    public static Overlay between(Map<String, Text> clean, Map<String, Text> now) {
        Map<String, Text> written = new TreeMap<>(now);
        written.entrySet().removeIf(file -> file.getValue().equals(clean.get(file.getKey())));
        Set<String> deleted = new TreeSet<>(clean.keySet());
        deleted.removeAll(now.keySet());
        return new Overlay(written, deleted);
    }

    public Map<String, Text> over(Map<String, Text> clean) {
        Map<String, Text> now = new TreeMap<>(clean);
        now.putAll(written);
        now.keySet().removeAll(deleted);
        return now;
    }
}
