package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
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
                        .toList());
    }

    /** A change of the lines themselves, or else a deletion beside them. */
    static Optional<LastChange> at(LineRange lines, List<LastChange> changes) {
        return changes.stream()
                .filter(change -> change.range.collidesWith(lines)
                        || ((change.range.isEmpty() || lines.isEmpty()) && change.range.distanceTo(lines) == 0))
                .min(Comparator.comparing(change -> !change.range.collidesWith(lines)));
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
