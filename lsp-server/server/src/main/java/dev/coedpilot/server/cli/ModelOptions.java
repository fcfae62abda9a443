package dev.coedpilot.server.cli;

import dev.coedpilot.inference.DjlRuntime;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.settings.ComputeSettings;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command-line options for the model on this machine. */
final class ModelOptions {
    @Option(
            names = "--model",
            paramLabel = "DIR",
            description = "The model pack. Default: the one that comes with CoEdPilot.")
    Path model = Settings.defaults().model();

    @Option(names = "--device", paramLabel = "DEVICE", description = "auto (the default), cpu or gpu.")
    ComputeSettings.Device device = ComputeSettings.Device.AUTO;

    @Option(
            names = "--libtorch",
            paramLabel = "DIR",
            description = "The lib folder of PyTorch " + DjlRuntime.PYTORCH_VERSION
                    + " for CUDA. Default: the one that coedpilot cuda found.")
    @Nullable
    Path libtorch;

    LocalSetup setup() {
        return new LocalSetup(model, device, Optional.ofNullable(libtorch));
    }
}
