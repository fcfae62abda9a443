package dev.coedpilot.engine.syntax;

import java.util.List;

/**
 * One place that a change has broken, and how to mend it.
 *
 * @param at what is flagged. It is empty only where whole lines are inserted there.
 * @param reason a sentence without a full stop, such as "Calls `send`, which needs a value for `strict`"
 * @param edits those at the place; none if no text is safe
 * @param support edits elsewhere in the file that they need, such as an import. Equal ones are made once.
 * @param offers what the user may choose where no text is safe
 * @param alsoMends other code in the file that is broken until these edits are made, such as the uses of an import
 */
public record Repair(
        SourceFile file,
        Span at,
        String reason,
        List<TextEdit> edits,
        List<TextEdit> support,
        List<Offer> offers,
        List<Span> alsoMends) {
    /** A text that is a decision, such as a stub, and so is never written unasked. */
    public record Offer(String title, List<TextEdit> edits) {}

    public Repair {
        edits = List.copyOf(edits);
        support = List.copyOf(support);
        offers = List.copyOf(offers);
        alsoMends = List.copyOf(alsoMends);
    }

    public Repair(
            SourceFile file, Span at, String reason, List<TextEdit> edits, List<TextEdit> support, List<Offer> offers) {
        this(file, at, reason, edits, support, offers, List.of());
    }

    public static Repair of(SourceFile file, String reason, TextEdit edit) {
        return new Repair(file, edit.span(), reason, List.of(edit), List.of(), List.of());
    }

    public static Repair unresolved(SourceFile file, Span at, String reason, Offer... offers) {
        return new Repair(file, at, reason, List.of(), List.of(), List.of(offers));
    }

    public Repair alsoMending(List<Span> spans) {
        return new Repair(file, at, reason, edits, support, offers, spans);
    }

    public boolean isResolved() {
        return !edits.isEmpty();
    }
}
