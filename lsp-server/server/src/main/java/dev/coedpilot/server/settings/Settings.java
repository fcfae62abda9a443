package dev.coedpilot.server.settings;

import com.google.gson.JsonObject;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.workspace.Exclusions;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The settings in force.
 *
 * @param model the folder of the model pack
 * @param threshold empty if the user leaves it to the project
 * @param exclude patterns as in {@code .gitignore}
 * @param encoding the one that the command line names
 */
public record Settings(
        Path model,
        Optional<Double> threshold,
        int budget,
        List<String> exclude,
        Optional<Charset> encoding,
        LlmSettings llm,
        EditorSettings editor,
        ComputeSettings compute) {
    public Settings {
        exclude = List.copyOf(exclude);
        tuning(threshold, budget); // It refuses values that are out of range.
    }

    /** The launcher names the folder that holds {@code models}. */
    public static Settings defaults() {
        return new Settings(
                Path.of(System.getProperty("coedpilot.home", ""), "models", "pack"),
                Optional.empty(),
                Tuning.DEFAULT.budget(),
                List.of(),
                Optional.empty(),
                LlmSettings.defaults(),
                EditorSettings.DEFAULT,
                ComputeSettings.defaults());
    }

    /** @param affordable the budget that suits the hardware */
    public Tuning tuning(int affordable) {
        return tuning(
                threshold, compute.growsBudget() ? Math.max(budget, Math.min(affordable, Tuning.MAX_BUDGET)) : budget);
    }

    private static Tuning tuning(Optional<Double> threshold, int budget) {
        return new Tuning(threshold.orElse(Tuning.DEFAULT_THRESHOLD), budget);
    }

    /** With what an editor's JSON sets. Other keys are left for later releases. */
    public Settings overriddenBy(JsonObject json) {
        SettingsJson own = SettingsJson.of(json);
        return new Settings(
                own.path("model").orElse(model),
                own.number("threshold").or(this::threshold),
                own.number("budget").map(Double::intValue).orElse(budget),
                own.texts("exclude").orElse(exclude),
                encoding,
                llm.overriddenBy(own),
                editor.overriddenBy(own),
                compute.overriddenBy(own));
    }

    /** The user's own threshold wins, and after it the highest that a project sets. */
    public Settings within(List<ProjectSettings> projects) {
        Optional<Double> highest = projects.stream()
                .flatMap(project -> project.threshold().stream())
                .max(Comparator.naturalOrder());
        return new Settings(model, threshold.or(() -> highest), budget, exclude, encoding, llm, editor, compute);
    }

    /** The command line wins, and after it the project, which knows its files better than an editor does. */
    public Charset encodingIn(ProjectSettings project) {
        return encoding.or(project::encoding).orElse(editor.encoding());
    }

    public Exclusions exclusions(ProjectSettings project) {
        return new Exclusions(List.of(exclude, project.exclude()));
    }
}
