package dev.coedpilot.server.session.flags;

import dev.coedpilot.engine.generate.NameChange;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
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
 * @param fixes best first; only a comment can have none
 * @param cause the edit that its reason names
 * @param names what its best fix does to them
 */
public record Flag(
        String id,
        Kind kind,
        Anchor anchor,
        double confidence,
        String reason,
        List<AnchoredFix> fixes,
        Optional<Anchor> cause,
        NameChange names) {
    public enum Kind {
        FOLLOW_UP,
        COMMENT
    }

    public static Flag of(String id, Suggestion suggestion, PredictionInput input) {
        Anchor anchor = Anchor.of(suggestion.place(), input);
        return new Flag(
                id,
                Kind.FOLLOW_UP,
                anchor,
                suggestion.location().confidence(),
                Printable.line(suggestion.location().reason()),
                AnchoredFix.of(anchor, suggestion.options()),
                suggestion
                        .location()
                        .cause()
                        .filter(edit -> input.snapshot().find(edit.path()).isPresent())
                        .map(edit -> Anchor.of(new Place(edit.path(), edit.range()), input)),
                NameChange.between(
                        anchor.text().lines(anchor.place().range()),
                        suggestion.best().lines()));
    }

    /** One on the whole file stands on the lines of its fix, or else on the first. */
    public static Flag ofComment(long number, String author, ReviewRequest request, Revision revision) {
        LineRange lines = request.lines()
                .or(() -> revision.best().map(best -> best.replacement().range()))
                .orElse(request.code().clamp(0, 1));
        String said = request.comment().prose().isEmpty()
                ? ""
                : ": “" + request.comment().excerpt() + "”";
        String reason = "Review" + (author.isEmpty() ? "" : " by " + author) + said + " → " + revision.intention()
                + ". " + revision.message();
        return new Flag(
                "C" + number,
                Kind.COMMENT,
                new Anchor(new Place(request.path(), lines), request.code()),
                revision.best().map(RevisionOption::confidence).orElse(0.0),
                Printable.line(reason.strip()),
                AnchoredFix.of(request, revision),
                Optional.empty(),
                new NameChange(Set.of(), Set.of()));
    }

    public boolean isComment() {
        return kind == Kind.COMMENT;
    }

    public String path() {
        return anchor.path();
    }

    /** Whether someone who wants one of the two would want the other: they have one cause, or change the same names. */
    public boolean goesWith(Flag other) {
        return id.equals(other.id)
                || (cause.isPresent() && cause.map(Anchor::place).equals(other.cause.map(Anchor::place)))
                || (!names.isEmpty() && names.equals(other.names));
    }
}
