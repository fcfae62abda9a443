package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The run of changed lines that is under review.
 *
 * @param range where its new lines are now
 * @param before the lines that they replaced
 */
public record LastChange(LineRange range, List<String> before) {
    public enum Kind {
        ADDITION,
        DELETION,
        MODIFICATION
    }

    public LastChange {
        before = List.copyOf(before);
    }

    /** The change from an earlier text that touches some lines, if one does. */
    public static Optional<LastChange> between(Text earlier, Text code, LineRange lines) {
        return at(
                lines,
                Diff.between(earlier, code).hunks().stream()
                        .map(hunk -> new LastChange(hunk.after(), earlier.lines(hunk.before())))
                        .toList(),
                code);
    }

    /** All that changed in the lines themselves, or else a deletion beside them. */
    static Optional<LastChange> at(LineRange lines, List<LastChange> changes, Text code) {
        List<Replacement> inside = new ArrayList<>();
        for (LastChange change : changes) {
            // Runs of a hunk are found one by one, so two can land on the same lines.
            if (change.range.collidesWith(lines)
                    && inside.stream().noneMatch(other -> other.range().collidesWith(change.range))) {
                inside.add(new Replacement(change.range, change.before));
            }
        }
        if (inside.isEmpty()) {
            return changes.stream()
                    .filter(change ->
                            (change.range.isEmpty() || lines.isEmpty()) && change.range.distanceTo(lines) == 0)
                    .findFirst();
        }
        Replacement back = Replacement.spanning(inside, code);
        return Optional.of(new LastChange(back.range(), back.lines()));
    }

    /** Whether it is a deletion whose lines are there again. */
    boolean isTakenBack(Text code) {
        return range.isEmpty()
                && code.lines(code.clamp(range.start(), range.start() + before.size()))
                        .equals(before);
    }

    public Kind kind() {
        return before.isEmpty() ? Kind.ADDITION : range.isEmpty() ? Kind.DELETION : Kind.MODIFICATION;
    }

    /** Its lines, each after {@code -} or {@code +}. */
    public List<String> diff(Text code) {
        return Stream.concat(
                        before.stream().map(line -> "-" + line),
                        code.lines(range).stream().map(line -> "+" + line))
                .toList();
    }
}
