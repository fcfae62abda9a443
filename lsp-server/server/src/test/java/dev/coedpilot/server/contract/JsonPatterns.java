package dev.coedpilot.server.contract;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches JSON against patterns that allow additions, and keeps the values that they name. */
final class JsonPatterns {
    private static final Pattern TYPE = Pattern.compile("<(\\w+)(?: as (\\w+))?>");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    private final Map<String, JsonNode> variables = new HashMap<>();

    void define(String name, Object text) {
        variables.put(name, TextNode.valueOf(text.toString()));
    }

    /** With each variable's value in its place. */
    JsonNode filled(JsonNode template) {
        if (template.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            template.properties().forEach(field -> object.set(filled(field.getKey()), filled(field.getValue())));
            return object;
        }
        if (template.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            template.forEach(item -> array.add(filled(item)));
            return array;
        }
        Matcher whole = VARIABLE.matcher(template.asText());
        if (whole.matches()) {
            return value(whole.group(1));
        }
        return template.isTextual() ? TextNode.valueOf(filled(template.asText())) : template;
    }

    private String filled(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(value(found.group(1)).asText()));
    }

    private JsonNode value(String name) {
        return requireNonNull(variables.get(name), "no variable " + name);
    }

    boolean matches(JsonNode pattern, JsonNode actual) {
        if (pattern.isObject()) {
            return pattern.propertyStream().allMatch(field -> holds(field.getKey(), field.getValue(), actual));
        }
        if (pattern.isArray()) {
            return actual.isArray()
                    && pattern.isEmpty() == actual.isEmpty()
                    && pattern.valueStream()
                            .allMatch(wanted -> actual.valueStream().anyMatch(item -> matches(wanted, item)));
        }
        String text = pattern.asText();
        Matcher type = TYPE.matcher(text);
        if (type.matches()) {
            if (type.group(2) != null) {
                variables.put(type.group(2), actual);
            }
            return isOfType(type.group(1), actual);
        }
        if (text.startsWith("~")) {
            return actual.isTextual() && actual.asText().contains(text.substring(1));
        }
        return pattern.equals(actual);
    }

    private boolean holds(String key, JsonNode operand, JsonNode actual) {
        return switch (key) {
            case "<all>" -> operand.valueStream().allMatch(each -> matches(each, actual));
            case "<not>" -> !actual.isMissingNode() && !matches(operand, actual);
            case "<first>" -> matches(operand, actual.path(0));
            case "<size>" -> actual.isArray() && actual.size() == operand.asInt();
            case "<above>" -> actual.isNumber() && actual.asDouble() > operand.asDouble();
            case "<near>" -> actual.isNumber() && Math.abs(actual.asDouble() / operand.asDouble() - 1) < 0.01;
            default -> matches(operand, actual.path(key));
        };
    }

    private static boolean isOfType(String type, JsonNode actual) {
        return switch (type) {
            case "string" -> actual.isTextual();
            case "integer" -> actual.isIntegralNumber();
            case "probability" -> actual.isNumber() && actual.asDouble() >= 0 && actual.asDouble() <= 1;
            case "boolean" -> actual.isBoolean();
            case "object" -> actual.isObject();
            case "absent" -> actual.isMissingNode();
            default -> throw new IllegalArgumentException("no type " + type);
        };
    }

    /** The path to the deepest part of a pattern that fails, with what stands there. */
    String mismatch(JsonNode pattern, JsonNode actual) {
        if (pattern.isArray() && actual.size() == 1 && pattern.size() == 1) {
            return "/0" + mismatch(pattern.get(0), actual.path(0));
        }
        return pattern.propertyStream()
                .filter(field -> !field.getKey().startsWith("<") && !holds(field.getKey(), field.getValue(), actual))
                .findFirst()
                .map(field -> "/" + field.getKey() + mismatch(field.getValue(), actual.path(field.getKey())))
                .orElse(" should match " + pattern + " but is " + (actual.isMissingNode() ? "absent" : actual));
    }
}
