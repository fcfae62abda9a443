package dev.coedpilot.server.session.project;

import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The texts that the offered fixes would make, by which an accepted one is known however it reaches its file. */
final class PendingFixes {
    private static final int MAX_FOR_FILE = 64;

    private final Map<String, Offered> byPath = new HashMap<>();

    private record Offered(Text base, Deque<Text> results) {}

    /** Call {@link #accepted} with the fix's old text first. */
    void add(FileChange fix) {
        Deque<Text> results = byPath.computeIfAbsent(fix.path(), path -> new Offered(fix.before(), new ArrayDeque<>()))
                .results();
        results.remove(fix.after());
        results.add(fix.after());
        if (results.size() > MAX_FOR_FILE) {
            results.remove();
        }
    }

    /** The fix that made a file's text, if one did. A text that has changed voids the file's offers. */
    Optional<FileChange> accepted(String path, Text text) {
        Offered offered = byPath.get(path);
        if (offered == null || offered.base().equals(text)) {
            return Optional.empty();
        }
        byPath.remove(path);
        return Optional.of(new FileChange(path, offered.base(), text))
                .filter(fix -> offered.results().contains(text));
    }

    void withdraw(String path) {
        byPath.remove(path);
    }

    List<String> paths() {
        return List.copyOf(byPath.keySet());
    }
}
