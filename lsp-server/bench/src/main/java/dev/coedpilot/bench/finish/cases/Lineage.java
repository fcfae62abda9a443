package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Follows lines from one state of a project to another, also into a file's new path. */
public final class Lineage {
    private final Map<String, Text> from;
    private final Map<String, Text> to;
    private final Map<String, Diff> diffs = new HashMap<>();
    private final Map<String, Optional<String>> paths = new HashMap<>();

    public Lineage(Map<String, Text> from, Map<String, Text> to) {
        this.from = from;
        this.to = to;
    }

    /** For a file that is gone, the new one that has most of its lines, if that is at least half. */
    public Optional<String> follow(String path) {
        return to.containsKey(path) ? Optional.of(path) : paths.computeIfAbsent(path, this::successor);
    }

    private Optional<String> successor(String path) {
        Set<String> lines = new HashSet<>(from.getOrDefault(path, Text.EMPTY).lines());
        ToLongFunction<String> shared = other -> to.getOrDefault(other, Text.EMPTY).lines().stream()
                .distinct()
                .filter(lines::contains)
                .count();
        return to.keySet().stream()
                .filter(other -> !from.containsKey(other))
                .max(Comparator.comparingLong(shared))
                .filter(other -> 2 * shared.applyAsLong(other) >= lines.size());
    }

    /** For a line that was rewritten, the most similar of those in its place. Empty if it was deleted. */
    public Optional<Line> follow(Line line) {
        if (!from.containsKey(line.path())) {
            return Optional.empty();
        }
        return follow(line.path()).flatMap(path -> {
            Diff diff = diff(line.path());
            for (Hunk hunk : diff.hunks()) {
                if (hunk.before().contains(line.index())) {
                    return counterpart(line, hunk, path);
                }
            }
            return Optional.of(new Line(path, diff.shifted(line.place().range()).start()));
        });
    }

    private Optional<Line> counterpart(Line line, Hunk hunk, String path) {
        if (hunk.before().size() == hunk.after().size()) {
            return Optional.of(new Line(
                    path, hunk.after().start() + line.index() - hunk.before().start()));
        }
        return IntStream.range(hunk.after().start(), hunk.after().end())
                .mapToObj(index -> new Line(path, index))
                .max(Comparator.comparingInt(other -> sharedEnds(line.textIn(from), other.textIn(to))));
    }

    private static int sharedEnds(String one, String other) {
        int most = Math.min(one.length(), other.length());
        int start = 0;
        while (start < most && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < most && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        return start + end;
    }

    /** From a file to its later text. */
    public Diff diff(String path) {
        return diffs.computeIfAbsent(
                path,
                unused -> Diff.between(
                        from.getOrDefault(path, Text.EMPTY),
                        follow(path).map(to::get).orElse(Text.EMPTY)));
    }

    public boolean changes(Line line) {
        return diff(line.path()).hunks().stream().anyMatch(hunk -> hunk.before().contains(line.index()));
    }
}
