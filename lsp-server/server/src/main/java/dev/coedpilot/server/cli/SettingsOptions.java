package dev.coedpilot.server.cli;

import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.review.llm.Strategy;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.settings.ComputeSettings;
import dev.coedpilot.server.settings.EditorSettings;
import dev.coedpilot.server.settings.EncodingSetting;
import dev.coedpilot.server.settings.LlmSettings;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command-line option for each setting. */
final class SettingsOptions {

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
            description = "How much code the model reads for one answer. Default: 2800, or more on a GPU.")
    @Nullable
    Integer budget;

    @Mixin
    ModelOptions local = new ModelOptions();

    @Option(
            names = "--serviceUrl",
            paramLabel = "URL",
            description = "A model service to use ahead of the local model. Its token is read from "
                    + ServiceAddress.TOKEN_VARIABLE + ".")
    String serviceUrl = "";

    @Option(
            names = "--serviceTimeout",
            paramLabel = "SECONDS",
            description = "How long to wait for one of its jobs. Default: ${DEFAULT-VALUE}.")
    int serviceTimeout = ComputeSettings.defaults().serviceTimeout();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave out the files that this .gitignore pattern matches. It can be repeated.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description =
                    "Of the files without a byte order mark, such as Shift_JIS. Default: the project's, or UTF-8.")
    @Nullable
    String encoding;

    @Option(
            names = "--llmUrl",
            paramLabel = "URL",
            description =
                    "An OpenAI-compatible endpoint for review comments, such as http://localhost:8080/v1. Its key is read from "
                            + LlmSettings.KEY_VARIABLE + ".")
    String llmUrl = "";

    @Option(names = "--llmModel", paramLabel = "NAME", description = "The endpoint's model, if it has several.")
    String llmModel = "";

    @Option(
            names = "--llmStrategy",
            paramLabel = "STRATEGY",
            description = "simple, retrieved (the default), generated or direct.")
    Strategy llmStrategy = LlmSettings.defaults().strategy();

    @Option(
            names = "--llmTimeout",
            paramLabel = "SECONDS",
            description = "How long to wait for one reply. Default: ${DEFAULT-VALUE}.")
    int llmTimeout = LlmSettings.defaults().timeout();

    @Option(names = "--llmFollowUps", description = "Have the LLM write follow-up edits too.")
    boolean llmFollowUps;

    @Option(
            names = "--examples",
            paramLabel = "FILE",
            description = "The store of examples for the LLM. Default: ${DEFAULT-VALUE}.")
    Path examples = LlmSettings.defaults().examples();

    @Option(names = "--learn", description = "Add each accepted fix of a review comment to that store.")
    boolean learn;

    Settings settings() {
        return settings(EditorSettings.DEFAULT);
    }

    Settings settings(EditorSettings editor) {
        LlmSettings llm = new LlmSettings(
                llmUrl, llmModel, LlmSettings.defaults().key(), llmStrategy, llmTimeout, llmFollowUps, examples, learn);
        ComputeSettings compute = new ComputeSettings(
                local.device,
                Optional.ofNullable(local.libtorch),
                serviceUrl,
                ComputeSettings.defaults().serviceToken(),
                serviceTimeout,
                budget == null);
        return new Settings(
                local.model,
                Optional.ofNullable(threshold),
                Objects.requireNonNullElse(budget, Tuning.DEFAULT.budget()),
                exclude,
                Optional.ofNullable(encoding).map(EncodingSetting::parse),
                llm,
                editor,
                compute);
    }
}
