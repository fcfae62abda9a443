package dev.coedpilot.server.finish;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.syntax.Languages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The known lane on one uncommitted change, and on what fixes make of it. */
public record KnownWork(KnownLane lane, KnownInput input) {
    public static KnownWork of(KnownInput input) {
        return new KnownWork(new KnownLane(Languages.sources()), input);
    }

    public Findings find() {
        return lane.find(input, Cancellation.NEVER);
    }

    public Finished finish() {
        return lane.finish(input, Cancellation.NEVER);
    }

    /** @param errors with the lines of those texts */
    KnownWork at(Snapshot now, List<CompilerError> errors) {
        return new KnownWork(
                lane,
                new KnownInput(input.before(), now, input.readOnly(), input.description(), input.values(), errors));
    }

    KnownWork withValues(Map<String, String> more) {
        Map<String, String> values = new HashMap<>(input.values());
        values.putAll(more);
        return new KnownWork(
                lane,
                new KnownInput(
                        input.before(), input.now(), input.readOnly(), input.description(), values, input.errors()));
    }

    /** A sentence for each of the user's values that does not do what they expect. */
    public List<String> idleValues(Findings findings) {
        List<String> notes = new ArrayList<>();
        new TreeMap<>(input.values()).forEach((name, value) -> {
            if (findings.changes().stream().anyMatch(change -> change.needs().contains(name))) {
                notes.add("Some calls did not get `" + value + "` for `" + name
                        + "`, as it is not sure to be a value there.");
            } else if (findings.changes().stream()
                    .noneMatch(change -> change.newParameters().contains(name))) {
                notes.add("No change needs a value for `" + name + "`.");
            }
        });
        return notes;
    }
}
