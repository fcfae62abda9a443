package dev.coedpilot.bench.moments;

import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Stops in the middle of a hunk, as a prediction does that starts after a pause in typing. */
final class HalfTyped {
    private HalfTyped() {}

    /** With a part of the next hunk done. Empty if that cannot be cut. */
    static Optional<PartialCommit> from(PartialCommit partial, Random random) {
        CommitHunk next = partial.pending().get(0);
        List<CommitHunk> parts = next.lines().size() == 1
                ? withinLine(next, partial.snapshot().text(next.place().path()), random)
                : betweenLines(next, random);
        // Equal parts would both count as done.
        if (parts.isEmpty() || parts.stream().distinct().count() < parts.size()) {
            return Optional.empty();
        }
        List<CommitHunk> pending = Stream.concat(
                        parts.stream(), partial.pending().stream().skip(1))
                .toList();
        return Optional.of(new PartialCommit(partial.snapshot(), partial.history(), pending).after(parts.get(0)));
    }

    private static List<CommitHunk> betweenLines(CommitHunk hunk, Random random) {
        LineRange range = hunk.place().range();
        List<String> lines = hunk.lines();
        if (lines.isEmpty() || !(range.isEmpty() || range.size() == lines.size())) {
            return List.of();
        }
        int cut = 1 + random.nextInt(lines.size() - 1);
        int middle = range.start() + (range.isEmpty() ? 0 : cut);
        String path = hunk.place().path();
        return List.of(
                new CommitHunk(new Place(path, new LineRange(range.start(), middle)), lines.subList(0, cut)),
                new CommitHunk(new Place(path, new LineRange(middle, range.end())), lines.subList(cut, lines.size())));
    }

    /** The rest of the line is not pending, as the product never offers to change what the user has just written. */
    private static List<CommitHunk> withinLine(CommitHunk hunk, Text text, Random random) {
        String old = String.join("\n", text.lines(hunk.place().range()));
        String line = hunk.lines().get(0);
        Replacement typed = Replacement.between(characters(old), characters(line));
        if (hunk.place().range().size() > 1 || typed.lines().size() < 2) {
            return List.of();
        }
        List<String> begun =
                typed.lines().subList(0, 1 + random.nextInt(typed.lines().size() - 1));
        String partial =
                String.join("", characters(old).replace(typed.range(), begun).lines());
        return partial.isBlank() ? List.of() : List.of(new CommitHunk(hunk.place(), List.of(partial)));
    }

    private static Text characters(String line) {
        return new Text(line.codePoints().mapToObj(Character::toString).toList());
    }
}
