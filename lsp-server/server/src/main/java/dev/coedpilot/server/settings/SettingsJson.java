package dev.coedpilot.server.settings;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads settings from the top of a JSON object, with or without their prefix, or from under {@code coedpilot}. */
record SettingsJson(JsonObject json) {
    static SettingsJson of(JsonObject json) {
        return new SettingsJson(json.get("coedpilot") instanceof JsonObject nested ? nested : json);
    }

    Optional<Double> number(String name) {
        return primitive(name, "a number", JsonPrimitive::isNumber).map(JsonElement::getAsDouble);
    }

    Optional<Boolean> truth(String name) {
        return primitive(name, "true or false", JsonPrimitive::isBoolean).map(JsonElement::getAsBoolean);
    }

    Optional<String> text(String name) {
        return primitive(name, "a string", JsonPrimitive::isString).map(JsonElement::getAsString);
    }

    /** An empty name sets none. */
    Optional<Charset> encoding() {
        return text("encoding").filter(name -> !name.isBlank()).map(EncodingSetting::parse);
    }

    Optional<Path> path(String name) {
        try {
            return primitive(name, "a path", JsonPrimitive::isString).map(path -> Path.of(path.getAsString()));
        } catch (InvalidPathException e) {
            throw new BadInputException(name + " must be a path: " + e.getReason(), e);
        }
    }

    <T extends Enum<T>> Optional<T> choice(String name, T[] values) {
        Map<String, T> byName = new LinkedHashMap<>();
        Stream.of(values).forEach(value -> byName.put(value.name().toLowerCase(Locale.ROOT), value));
        Function<JsonElement, String> key = value -> value.getAsString().toLowerCase(Locale.ROOT);
        return primitive(
                        name,
                        "one of " + String.join(", ", byName.keySet()),
                        value -> byName.containsKey(key.apply(value)))
                .map(value -> byName.get(key.apply(value)));
    }

    Optional<List<String>> texts(String name) {
        return value(
                        name,
                        "a list of strings",
                        value -> value instanceof JsonArray list
                                && list.asList().stream()
                                        .allMatch(item -> item instanceof JsonPrimitive text && text.isString()))
                .map(list -> list.getAsJsonArray().asList().stream()
                        .map(JsonElement::getAsString)
                        .toList());
    }

    private Optional<JsonElement> primitive(String name, String expected, Predicate<JsonPrimitive> fits) {
        return value(name, expected, value -> value instanceof JsonPrimitive primitive && fits.test(primitive));
    }

    private Optional<JsonElement> value(String name, String expected, Predicate<JsonElement> fits) {
        JsonElement value = json.has(name) ? json.get(name) : json.get("coedpilot." + name);
        if (value == null || value.isJsonNull()) {
            return Optional.empty();
        }
        if (!fits.test(value)) {
            // An address can hold a key too.
            boolean isSecret =
                    Set.of("llmKey", "llmUrl", "serviceToken", "serviceUrl").contains(name);
            throw new BadInputException(name + " must be " + expected + (isSecret ? "" : ", not " + value));
        }
        return Optional.of(value);
    }
}
