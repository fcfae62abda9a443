package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Which parameter each argument of a call goes to.
 *
 * @param byParameter by the parameter's index. A spread is at the first that it may fill.
 * @param otherKeywords those that no parameter has the name of, and spread ones
 * @param spreadFrom the first parameter that a spread of positions may fill
 */
record Binding(
        List<Parameter> parameters,
        Map<Integer, List<Argument>> byParameter,
        List<Argument> otherKeywords,
        OptionalInt spreadFrom) {
    /**
     * Empty if an argument has nowhere to go.
     *
     * @param synonyms further keywords, each with the name of the parameter that it stands for
     */
    static Optional<Binding> of(List<Argument> arguments, List<Parameter> parameters, Map<String, String> synonyms) {
        Map<Integer, List<Argument>> bound = new HashMap<>();
        List<Argument> others = new ArrayList<>();
        OptionalInt spreadFrom = OptionalInt.empty();
        int next = 0;
        for (Argument argument : arguments) {
            if (argument.keyword().isEmpty() && argument.spread() != Call.Spread.KEYWORDS) {
                OptionalInt index = spreadFrom.isPresent()
                        ? spreadFrom
                        : IntStream.range(next, parameters.size())
                                .filter(each -> isPositional(parameters.get(each)))
                                .findFirst();
                if (index.isEmpty()) {
                    return Optional.empty();
                }
                bound.computeIfAbsent(index.getAsInt(), unused -> new ArrayList<>())
                        .add(argument);
                next = index.getAsInt() + (parameters.get(index.getAsInt()).passing() == Passing.REST ? 0 : 1);
                spreadFrom = argument.spread() == Call.Spread.POSITIONS ? index : spreadFrom;
            } else {
                String name = synonyms.getOrDefault(argument.keyword(), argument.keyword());
                OptionalInt index = IntStream.range(0, parameters.size())
                        .filter(each -> parameters.get(each).takesKeyword()
                                && parameters.get(each).name().equals(name))
                        .findFirst();
                if (index.isPresent() && !bound.containsKey(index.getAsInt())) {
                    bound.put(index.getAsInt(), List.of(argument));
                } else if (index.isEmpty()
                        && (argument.spread() == Call.Spread.KEYWORDS || takesAnyKeyword(parameters))) {
                    others.add(argument);
                } else {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new Binding(parameters, bound, others, spreadFrom));
    }

    static boolean isPositional(Parameter parameter) {
        return parameter.takesPosition() || parameter.passing() == Passing.REST;
    }

    static boolean takesAnyKeyword(List<Parameter> parameters) {
        return parameters.stream().anyMatch(parameter -> parameter.passing() == Passing.KEYWORD_REST);
    }

    List<Argument> of(int parameter) {
        return byParameter.getOrDefault(parameter, List.of());
    }

    boolean spreadsKeywords() {
        return otherKeywords.stream().anyMatch(argument -> argument.spread() == Call.Spread.KEYWORDS);
    }

    /** Whether a spread may hold a parameter's argument. */
    boolean maySpread(int parameter) {
        return (spreadsKeywords() && parameters.get(parameter).takesKeyword())
                || (spreadFrom.isPresent()
                        && parameter >= spreadFrom.getAsInt()
                        && isPositional(parameters.get(parameter)));
    }

    /** Whether no required parameter is surely left out. */
    boolean isComplete() {
        return IntStream.range(0, parameters.size())
                .allMatch(index ->
                        !parameters.get(index).isRequired() || byParameter.containsKey(index) || maySpread(index));
    }
}
