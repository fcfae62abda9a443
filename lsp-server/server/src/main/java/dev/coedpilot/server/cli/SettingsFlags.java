package dev.coedpilot.server.cli;

import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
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
            description = "Flag locations from this confidence on. Default: ${DEFAULT-VALUE}.")
    double threshold = Tuning.DEFAULT.threshold();

    @Option(
            names = "--budget",
            paramLabel = "TOKENS",
            description = "How much code the model reads for one answer. Default: ${DEFAULT-VALUE}.")
    int budget = Tuning.DEFAULT.budget();

    Settings settings() {
        return new Settings(model, new Tuning(threshold, budget));
    }
}
