package dev.coedpilot.server.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.Optional;
import java.util.function.Predicate;

/** A JSON object from outside. Each method throws {@link BadInputException} for a value of the wrong type. */
public record Fields(JsonNode json) {
    public Fields {
        if (!json.isObject()) {
            throw new BadInputException("it is no JSON object");
        }
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> new BadInputException(name + " is missing"));
    }

    public Optional<String> text(String name) {
        return value(name, "a string", JsonNode::isTextual).map(JsonNode::asText);
    }

    /** A line's number, or the like. */
    public Optional<Integer> positive(String name) {
        return value(
                        name,
                        "a whole number from 1",
                        value -> value.canConvertToExactIntegral() && value.canConvertToInt() && value.asInt() >= 1)
                .map(JsonNode::asInt);
    }

    /** The lines between two numbers, of which either may stand alone. */
    public Optional<LineRange> lines(String firstName, String lastName) {
        return positive(lastName).or(() -> positive(firstName)).map(last -> {
            int first = positive(firstName).orElse(last);
            if (first > last) {
                throw new BadInputException(firstName + " is after " + lastName);
            }
            return new LineRange(first - 1, last);
        });
    }

    private Optional<JsonNode> value(String name, String expected, Predicate<JsonNode> fits) {
        Optional<JsonNode> value = Optional.ofNullable(json.get(name)).filter(found -> !found.isNull());
        if (value.filter(fits.negate()).isPresent()) {
            throw new BadInputException(name + " must be " + expected);
        }
        return value;
    }
}
