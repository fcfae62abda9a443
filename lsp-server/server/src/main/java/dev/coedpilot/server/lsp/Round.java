package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.text.Cancellation;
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
    Set<String> run(Engine engine, Consumer<Flag> onEarly) {
        Set<String> found = project.momentToFlag(cancellation)
                .map(moment -> engine.run(predictor -> show(moment, predictor, onEarly)))
                .orElse(Set.of());
        pause.awaitEnd(cancellation);
        flags.retain(found);
        return found;
    }

    /** Each flag goes out as soon as its fixes are written, so that asking for them never waits. */
    private Set<String> show(Moment moment, Predictor predictor, Consumer<Flag> onEarly) {
        Consumer<List<Suggestion>> aheadOfTheModel = early -> {
            pause.awaitEnd(cancellation);
            status.report(StatusReporter.State.WORKING);
            early.forEach(suggestion -> onEarly.accept(flagOf(suggestion, moment)));
        };
        Set<String> found = new HashSet<>();
        predictor.flags(moment, aheadOfTheModel, cancellation).forEachOrdered(suggestion -> {
            Flag flag = flagOf(suggestion, moment);
            found.add(flag.id());
            flags.put(flag);
        });
        return found;
    }

    private Flag flagOf(Suggestion suggestion, Moment moment) {
        cancellation.check();
        return Flag.of(project.coordinator().idOf(suggestion.place(), moment), suggestion, moment);
    }
}
