package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.generate.NameChange;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.review.Amendment;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.report.Printable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A flagged location or a review comment, with its fixes.
 *
 * @param reason safe to show
 * @param remedies best first; only a comment can have none
 * @param cause the edit that its reason names
 * @param names what its best fix does to them
 */
record Flag(
        String id,
        Anchor anchor,
        double confidence,
        String reason,
        List<Remedy> remedies,
        Optional<Anchor> cause,
        NameChange names) {
    private static final String COMMENT_PREFIX = "C";

    static Flag of(String id, Suggestion suggestion, Moment moment) {
        Anchor anchor = Anchor.of(suggestion.place(), moment);
        return new Flag(
                id,
                anchor,
                suggestion.location().confidence(),
                Printable.line(suggestion.location().reason()),
                Remedy.of(anchor, suggestion.options()),
                suggestion
                        .location()
                        .cause()
                        .filter(edit -> moment.snapshot().find(edit.path()).isPresent())
                        .map(edit -> Anchor.of(new Place(edit.path(), edit.range()), moment)),
                NameChange.between(
                        anchor.text().lines(anchor.place().range()),
                        suggestion.best().lines()));
    }

    /** One on the whole file stands on the lines of its fix, or else on the first. */
    static Flag ofComment(long number, String author, Remark remark, Revision revision) {
        LineRange lines = remark.lines()
                .or(() -> revision.best().map(best -> best.replacement().range()))
                .orElse(remark.code().clamp(0, 1));
        String said = remark.comment().prose().isEmpty()
                ? ""
                : ": “" + remark.comment().excerpt() + "”";
        String reason = "Review" + (author.isEmpty() ? "" : " by " + author) + said + " → " + revision.intention()
                + ". " + revision.message();
        return new Flag(
                COMMENT_PREFIX + number,
                new Anchor(new Place(remark.path(), lines), remark.code()),
                revision.best().map(Amendment::confidence).orElse(0.0),
                Printable.line(reason.strip()),
                Remedy.of(remark, revision),
                Optional.empty(),
                new NameChange(Set.of(), Set.of()));
    }

    boolean isComment() {
        return id.startsWith(COMMENT_PREFIX);
    }

    String path() {
        return anchor.path();
    }

    /** Whether someone who wants one of the two would want the other: they have one cause, or change the same names. */
    boolean goesWith(Flag other) {
        return id.equals(other.id)
                || (cause.isPresent() && cause.map(Anchor::place).equals(other.cause.map(Anchor::place)))
                || (!names.isEmpty() && names.equals(other.names));
    }
}
