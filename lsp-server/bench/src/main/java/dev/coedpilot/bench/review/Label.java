package dev.coedpilot.bench.review;

import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.text.Text;

/**
 * The intention that a row was labelled with.
 *
 * @param template for a general comment, the name of an {@link Intention.Template}, or {@code NONE} for no change
 */
record Label(String category, String template) {
    boolean hasCategoryOf(Outcome outcome) {
        return outcome.revision()
                .filter(revision -> revision.category().label().equals(category))
                .isPresent();
    }

    /** An abstention is right only for a comment that asks for no change. */
    boolean hasTemplateOf(Outcome outcome) {
        if (!hasCategoryOf(outcome) || outcome.category() != Category.GENERAL) {
            return hasCategoryOf(outcome);
        }
        Text code = outcome.row().request().code();
        return template.equals(
                outcome.isAnswered()
                        ? Intention.of(code, outcome.revision().orElseThrow().appliedTo(code))
                                .template()
                                .name()
                        : "NONE");
    }
}
