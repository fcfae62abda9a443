package dev.coedpilot.server.session.analysis;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.project.Project;
import dev.coedpilot.server.session.status.SessionStatus;
import dev.coedpilot.server.session.status.StatusReporter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One renewal of the flags, on the analysis thread. */
record Round(Project project, Flags flags, StatusReporter status, Pause pause, Cancellation cancellation) {
    /**
     * Returns their ids.
     *
     * @param onEarly gets the flags that the model has yet to check
     */
    Set<String> run(ModelSupervisor model, Consumer<Flag> onEarly) {
        Set<String> found = project.inputToFlag(cancellation)
                .map(input -> model.predict(predictor -> show(input, predictor, onEarly)))
                .orElse(Set.of());
        pause.awaitEnd(cancellation);
        flags.retain(found);
        return found;
    }

    /** Each flag goes out as soon as its fixes are written, so that asking for them never waits. */
    private Set<String> show(PredictionInput input, Predictor predictor, Consumer<Flag> onEarly) {
        Consumer<List<Suggestion>> aheadOfTheModel = early -> {
            pause.awaitEnd(cancellation);
            status.report(SessionStatus.State.WORKING);
            early.forEach(suggestion -> onEarly.accept(flagOf(suggestion, input)));
        };
        Set<String> found = new HashSet<>();
        predictor.flags(input, aheadOfTheModel, cancellation).forEachOrdered(suggestion -> {
            Flag flag = flagOf(suggestion, input);
            found.add(flag.id());
            flags.put(flag);
        });
        return found;
    }

    private Flag flagOf(Suggestion suggestion, PredictionInput input) {
        cancellation.check();
        return Flag.of(project.tracker().idOf(suggestion.place(), input), suggestion, input);
    }
}
