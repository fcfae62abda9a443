package dev.coedpilot.engine.model;

import dev.coedpilot.engine.model.DependencyModel.Dependence;
import java.util.Collections;
import java.util.List;

/** Stands in for back ends that cannot be had. It sees no dependency, writes no text and has no opinion on a draft. */
public final class NoModel implements InputMeter {
    /** Enough for a sound draft to be a flag's fix, and too little for one whose text is a guess. */
    private static final double ANY_DRAFT = 0.05;

    public static final Models MODELS = new Models(
            new NoModel(),
            (prompt, window) -> List.of(),
            (question, count, cancellation) -> List.of(),
            (question, lines) -> ANY_DRAFT,
            pairs -> Collections.nCopies(pairs.size(), Dependence.NONE));

    private NoModel() {}

    @Override
    public List<Change> priorsThatFit(List<Change> priors) {
        return List.of();
    }

    @Override
    public int tokens(Prompt prompt) {
        return 0;
    }

    @Override
    public int tokens(Window window) {
        return 0;
    }
}
