package dev.coedpilot.bench.review;

import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
import java.util.Optional;

/** @param revision empty if the LLM failed */
record Outcome(Row row, Optional<Revision> revision) {
    boolean isAnswered() {
        return revision.flatMap(Revision::best).isPresent();
    }

    boolean isRight() {
        return isAnswered()
                && row.isMatchedBy(
                        revision.orElseThrow().appliedTo(row.request().code()));
    }

    double confidence() {
        return revision.flatMap(Revision::best).map(RevisionOption::confidence).orElse(0.0);
    }

    Category category() {
        return revision.map(Revision::category).orElse(Category.GENERAL);
    }
}
