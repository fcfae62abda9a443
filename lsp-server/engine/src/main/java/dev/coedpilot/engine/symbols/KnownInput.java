package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * All that the known lane starts from.
 *
 * @param before the project before the user's edits. A file that only this has was moved or deleted.
 * @param readOnly the generated and excluded source files, which are read but never changed. It is asked at most once.
 * @param description what the user says they are doing; empty if nothing
 * @param values what calls pass for new parameters, by their names
 */
public record KnownInput(
        Snapshot before,
        Snapshot now,
        Supplier<Snapshot> readOnly,
        String description,
        Map<String, String> values,
        List<CompilerError> errors) {
    public KnownInput {
        values = Map.copyOf(values);
        errors = List.copyOf(errors);
    }

    public KnownInput(Snapshot before, Snapshot now) {
        this(before, now, () -> Snapshot.EMPTY, "", Map.of(), List.of());
    }
}
