package dev.coedpilot.server.cli;

import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.server.settings.EditorSettings;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag for each setting. */
final class SettingsFlags {
    @Option(
            names = "--model",
            paramLabel = "DIR",
            description = "The model pack. Default: the one that comes with CoEdPilot.")
    Path model = Settings.defaults().model();

    @Option(
            names = "--threshold",
            paramLabel = "P",
            description = "Flag locations from this confidence on. Default: the project's, or "
                    + Tuning.DEFAULT_THRESHOLD + ".")
    @Nullable
    Double threshold;

    @Option(
            names = "--budget",
            paramLabel = "TOKENS",
            description = "How much code the model reads for one answer. Default: ${DEFAULT-VALUE}.")
    int budget = Tuning.DEFAULT.budget();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave out the files that this .gitignore pattern matches. It can be repeated.")
    List<String> exclude = new ArrayList<>();

    Settings settings() {
        return settings(EditorSettings.DEFAULT);
    }

    Settings settings(EditorSettings editor) {
        return new Settings(model, Optional.ofNullable(threshold), budget, exclude, editor);
    }
}
