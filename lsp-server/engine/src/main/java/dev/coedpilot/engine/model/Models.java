package dev.coedpilot.engine.model;

import java.util.Collections;
import java.util.List;

/**
 * The back ends that one engine runs on.
 *
 * @param hasTransformer false if they only stand in for one, so that rules must do the work
 */
public record Models(
        InputMeter meter,
        LineModel lines,
        EditModel edits,
        AnswerScorer scorer,
        DependencyModel dependencies,
        boolean hasTransformer) {
    /** Enough for a sound draft to be a flag's fix, and too little for one whose text is a guess. */
    private static final double ANY_DRAFT = 0.05;

    public Models(
            InputMeter meter, LineModel lines, EditModel edits, AnswerScorer scorer, DependencyModel dependencies) {
        this(meter, lines, edits, scorer, dependencies, /* hasTransformer= */ true);
    }

    /** For when none can be had. They see no dependency, write no text and have no opinion on a draft. */
    public static Models none() {
        return withoutTransformer(pairs -> Collections.nCopies(pairs.size(), DependencyModel.Dependence.NONE));
    }

    public static Models withoutTransformer(DependencyModel dependencies) {
        return new Models(
                new EmptyMeter(),
                (prompt, window) -> List.of(),
                (question, count, cancellation) -> List.of(),
                (question, lines) -> ANY_DRAFT,
                dependencies,
                /* hasTransformer= */ false);
    }

    /** The same models, answering a recent call again from memory. For use by one thread at a time. */
    public Models remembering() {
        RecentCalls recent = new RecentCalls(this);
        return new Models(meter, recent, recent, recent, dependencies, hasTransformer);
    }

    public Models writingWith(EditModel writer) {
        return new Models(meter, lines, writer, scorer, dependencies, hasTransformer);
    }
}
