package dev.coedpilot.server.session.analysis;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.guesses.Guesses;
import dev.coedpilot.server.session.known.KnownChanges;
import dev.coedpilot.server.session.known.KnownResult;
import dev.coedpilot.server.session.project.Project;
import dev.coedpilot.server.session.status.SessionStatus;
import dev.coedpilot.server.session.status.StatusReporter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One renewal of the flags, on the analysis thread: first the known ones, and then the guesses. */
record Round(Project project, Flags flags, StatusReporter status, Pause pause, Cancellation cancellation) {

    /** Returns what is left to guess from, if anything. */
    Optional<PredictionInput> renewKnown(KnownChanges known) {
        Optional<KnownResult> result = project.inputToFlag(cancellation).map(input -> known.check(input, cancellation));
        // With nothing to show, the rest of the pause is left to the cheap stages of guessing.
        if (flags.hasKnown()
                || result.filter(found ->
                                !found.changes().isEmpty() || !found.notes().isEmpty())
                        .isPresent()) {
            pause.awaitEnd(cancellation);
            flags.putKnown(
                    result.map(KnownResult::flags).orElse(List.of()),
                    result.map(KnownResult::changes).orElse(List.of()));
            result.ifPresent(found -> known.tell());
        }
        return result.map(KnownResult::guessing)
                .filter(input ->
                        !input.edits().isEmpty() || !input.description().isEmpty());
    }

    /** @param onEarly gets the flags that the model has yet to check */
    void renewGuesses(
            Optional<PredictionInput> left, Guesses guesses, ModelSupervisor model, Consumer<List<Flag>> onEarly) {
        Consumer<List<Flag>> aheadOfTheModel = early -> {
            pause.awaitEnd(cancellation);
            status.report(SessionStatus.State.WORKING);
            if (!early.isEmpty()) {
                onEarly.accept(early);
            }
        };
        Set<String> found = left.map(input ->
                        model.predict(predictor -> guesses.show(input, predictor, aheadOfTheModel, cancellation)))
                .orElse(Set.of());
        pause.awaitEnd(cancellation);
        flags.retain(found);
        // Last, as no flag should wait for hundreds of matches.
        flags.putRepeated(
                left.map(input -> model.predict(predictor -> guesses.repeated(input, predictor, cancellation)))
                        .orElse(List.of()));
    }
}
