package dev.coedpilot.server.settings;

import com.google.gson.JsonObject;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's settings as they change: the command line, then the initialization options, then the editor's
 * configuration.
 */
public final class LiveSettings {
    private final Consumer<String> warnings;
    private final Settings atStart;
    private volatile Settings current;

    public LiveSettings(Settings commandLine, @Nullable Object initializationOptions, Consumer<String> warnings) {
        this.warnings = warnings;
        atStart = overridden(commandLine, initializationOptions).orElse(commandLine);
        current = atStart;
    }

    public Settings now() {
        return current;
    }

    /** Tells whether anything has changed. An invalid value leaves all as it was. */
    public synchronized boolean update(@Nullable Object json) {
        Settings before = current;
        current = overridden(atStart, json).orElse(before);
        return !current.equals(before);
    }

    private Optional<Settings> overridden(Settings base, @Nullable Object json) {
        try {
            return Optional.of(json instanceof JsonObject object ? base.overriddenBy(object) : base);
        } catch (BadInputException e) {
            warnings.accept("CoEdPilot ignores its settings: " + e.getMessage());
            return Optional.empty();
        }
    }
}
