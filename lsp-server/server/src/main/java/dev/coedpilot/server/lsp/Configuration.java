package dev.coedpilot.server.lsp;

import com.google.gson.JsonObject;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.settings.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's settings as they change: the flags, then the initialization options, then the editor's configuration. */
final class Configuration {
    private final StatusReporter status;
    private final Settings atStart;
    private volatile Settings current;

    Configuration(Settings flags, @Nullable Object initializationOptions, StatusReporter status) {
        this.status = status;
        atStart = overridden(flags, initializationOptions).orElse(flags);
        current = atStart;
    }

    Settings now() {
        return current;
    }

    /** Tells whether anything has changed. An invalid value leaves all as it was. */
    synchronized boolean update(@Nullable Object json) {
        Settings before = current;
        current = overridden(atStart, json).orElse(before);
        return !current.equals(before);
    }

    private Optional<Settings> overridden(Settings base, @Nullable Object json) {
        try {
            return Optional.of(json instanceof JsonObject object ? base.overriddenBy(object) : base);
        } catch (BadInputException e) {
            status.warn("CoEdPilot ignores its settings: " + e.getMessage());
            return Optional.empty();
        }
    }
}
