package dev.coedpilot.engine.testing;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.model.NoModel;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.shortlist.Survey;
import dev.coedpilot.engine.shortlist.Traces;
import dev.coedpilot.engine.text.Cancellation;
import java.util.function.Predicate;

/** The stages before the transformer, with a dependency model that sees no dependency. */
public final class Surveys {
    public static final DependencyModel NO_DEPENDENCIES = NoModel.MODELS.dependencies();

    private static final Embeddings EMBEDDINGS = new Embeddings();

    private Surveys() {}

    public static Traces traces(Moment moment) {
        ProjectIndex index = new ProjectIndex(EMBEDDINGS);
        index.update(moment.snapshot(), Cancellation.NEVER);
        return Traces.of(moment, index, NO_DEPENDENCIES, Cancellation.NEVER);
    }

    public static Survey of(Moment moment, Predicate<String> scope) {
        return new Survey(traces(moment), new FileLocator(), scope, Cancellation.NEVER);
    }

    public static Survey of(Moment moment) {
        return of(moment, path -> true);
    }
}
