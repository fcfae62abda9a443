package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How an edited file and another compare, as they were before any edit.
 *
 * @param likeness the share of the longer one's lines that the other has too
 * @param differInWording whether many lines are alike but for their strings
 * @param differInWaiting whether only one is asynchronous
 */
record Twins(double likeness, boolean differInWording, boolean differInWaiting) {
    static final double LEAST_LIKENESS = 0.4;

    static Twins of(Text own, Text other) {
        Set<String> ownLines = telling(own);
        Set<String> otherLines = telling(other);
        Set<String> ownGists = ownLines.stream().map(Echo::gist).collect(Collectors.toSet());
        Set<String> otherGists = otherLines.stream().map(Echo::gist).collect(Collectors.toSet());
        List<String> worded = ownLines.stream()
                .filter(line -> Echo.hasWording(line) && otherGists.contains(Echo.gist(line)))
                .toList();
        return new Twins(
                (double) ownGists.stream().filter(otherGists::contains).count()
                        / Math.max(Math.max(ownGists.size(), otherGists.size()), 1),
                worded.stream().filter(otherLines::contains).count() < 0.8 * worded.size(),
                waits(ownLines) != waits(otherLines));
    }

    /** Licences, imports and brackets are alike in any two files. */
    private static Set<String> telling(Text text) {
        return text.lines().stream()
                .filter(line -> !Layout.isImport(line) && !Lexer.code(line).isEmpty())
                .map(String::strip)
                .filter(line -> line.length() > 3)
                .collect(Collectors.toSet());
    }

    private static boolean waits(Set<String> lines) {
        return lines.stream().anyMatch(line -> line.contains("await "));
    }
}
