package dev.coedpilot.bench.review;

import dev.coedpilot.engine.review.Amendment;
import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.Revision;
import java.util.Optional;

/** @param revision empty if the LLM failed */
record Outcome(Row row, Optional<Revision> revision) {
    boolean isAnswered() {
        return revision.flatMap(Revision::best).isPresent();
    }

    boolean isRight() {
        return isAnswered()
                && row.isMatchedBy(revision.orElseThrow().appliedTo(row.remark().code()));
    }

    double confidence() {
        return revision.flatMap(Revision::best).map(Amendment::confidence).orElse(0.0);
    }

    Category category() {
        return revision.map(Revision::category).orElse(Category.GENERAL);
    }
}
