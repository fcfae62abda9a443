package dev.coedpilot.server.settings;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The settings in force.
 *
 * @param model the folder of the model pack
 */
public record Settings(Path model, Tuning tuning) {
    /** The launcher names the folder that holds {@code models}. */
    public static Settings defaults() {
        return new Settings(Path.of(System.getProperty("coedpilot.home", ""), "models", "pack"), Tuning.DEFAULT);
    }

    /** With what an editor's JSON sets, at its top, with or without the prefix, or under {@code coedpilot}. Other keys are left for later releases. */
    public Settings overriddenBy(JsonObject json) {
        JsonObject own = json.get("coedpilot") instanceof JsonObject nested ? nested : json;
        try {
            return new Settings(
                    value(own, "model", "a path", JsonPrimitive::isString)
                            .map(path -> Path.of(path.getAsString()))
                            .orElse(model),
                    new Tuning(
                            value(own, "threshold", "a number", JsonPrimitive::isNumber)
                                    .map(JsonPrimitive::getAsDouble)
                                    .orElse(tuning.threshold()),
                            value(own, "budget", "a number", JsonPrimitive::isNumber)
                                    .map(budget -> (int) budget.getAsDouble())
                                    .orElse(tuning.budget())));
        } catch (InvalidPathException e) {
            throw new BadInputException("model must be a path: " + e.getReason(), e);
        }
    }

    private static Optional<JsonPrimitive> value(
            JsonObject json, String name, String expected, Predicate<JsonPrimitive> fits) {
        JsonElement value = json.has(name) ? json.get(name) : json.get("coedpilot." + name);
        if (value == null || value.isJsonNull()) {
            return Optional.empty();
        }
        if (value instanceof JsonPrimitive primitive && fits.test(primitive)) {
            return Optional.of(primitive);
        }
        throw new BadInputException(name + " must be " + expected + ", not " + value);
    }
}
