package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.ParameterMap;
import dev.coedpilot.engine.symbols.rules.ListEditor.Item;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the arguments of one call for a new parameter list. */
final class ArgumentPlan {
    private final ParameterMap map;
    private final Binding old;
    private final Optional<String> omitted;
    private final List<Item> positional = new ArrayList<>();
    private final List<Item> newKeywords = new ArrayList<>();
    private final Set<Argument> keywords = new HashSet<>();
    private final List<Parameter> lacking = new ArrayList<>();
    private final List<Parameter> skipped = new ArrayList<>();
    private boolean isPastPositions;
    private boolean isImpossible;

    /** Tells what to pass for a parameter that the call had no argument for. */
    interface Values {
        /** @param isNeeded if not, only a value that the user has asked for counts */
        Optional<String> of(Parameter parameter, boolean isNeeded);
    }

    ArgumentPlan(ParameterMap map, Binding old, Optional<String> omitted, Values values) {
        this.map = map;
        this.old = old;
        this.omitted = omitted;
        isImpossible = !keepsSpread();
        old.otherKeywords().stream()
                .filter(argument -> argument.keyword().isEmpty() || accepts(argument.keyword()))
                .forEach(keywords::add);
        if (Binding.takesAnyKeyword(map.now())) {
            // It is still accepted, and may now be read from the rest.
            map.removed().stream()
                    .flatMap(index -> old.of(index).stream())
                    .filter(argument -> !argument.keyword().isEmpty())
                    .forEach(keywords::add);
        }
        for (int index = 0; index < map.now().size(); index++) {
            place(index, values);
        }
    }

    private boolean accepts(String keyword) {
        return Binding.takesAnyKeyword(map.now())
                || map.now().stream()
                        .anyMatch(each -> each.takesKeyword() && each.name().equals(keyword));
    }

    /** What a spread holds is not known, so the parameters from there on must be as they were. */
    private boolean keepsSpread() {
        if (old.spreadFrom().isEmpty()) {
            return true;
        }
        List<Integer> covered = IntStream.range(
                        old.spreadFrom().getAsInt(), map.before().size())
                .filter(index -> Binding.isPositional(map.before().get(index)))
                .boxed()
                .toList();
        List<Integer> origins = IntStream.range(0, map.now().size())
                .filter(index -> Binding.isPositional(map.now().get(index)))
                .mapToObj(index -> map.origin(index).orElse(-1))
                .dropWhile(origin -> !covered.contains(origin))
                .toList();
        return origins.equals(covered);
    }

    private void place(int index, Values values) {
        Parameter parameter = map.now().get(index);
        Optional<Integer> origin = map.origin(index);
        List<Argument> given = origin.map(old::of).orElse(List.of());
        if (!given.isEmpty()) {
            given.forEach(argument -> keep(parameter, argument));
        } else if (old.otherKeywords().stream()
                        .anyMatch(argument -> argument.keyword().equals(parameter.name()))
                || origin.filter(old::maySpread).isPresent()) {
            isPastPositions |= parameter.takesPosition();
        } else if (parameter.takesPosition() || parameter.takesKeyword()) {
            boolean isNeeded = parameter.isRequired()
                    || (origin.isEmpty() && lacksDefault(parameter) && hasLaterPositional(index))
                    || (origin.isEmpty() && displacesArgument(index));
            Optional<String> value = isNeeded || origin.isEmpty() ? values.of(parameter, isNeeded) : Optional.empty();
            if (value.isPresent()) {
                add(parameter, Item.of(value.get()), Item.of(parameter.name() + "=" + value.get()));
            } else if (isNeeded) {
                lacking.add(parameter);
            } else if (parameter.takesPosition()) {
                skipped.add(parameter);
            }
        }
    }

    /** JavaScript lets a call leave out any parameter, which does not make it one that is meant to be left out. */
    private static boolean lacksDefault(Parameter parameter) {
        return parameter.text().equals(parameter.name());
    }

    /** What the call passed there most likely belongs in the new parameter, and must not just be dropped. */
    private boolean displacesArgument(int index) {
        return map.displacedBy(index).stream()
                .anyMatch(removed -> !old.of(removed).isEmpty());
    }

    private boolean hasLaterPositional(int index) {
        return IntStream.range(index + 1, map.now().size())
                .anyMatch(later ->
                        !map.origin(later).map(old::of).orElse(List.of()).isEmpty());
    }

    private void keep(Parameter parameter, Argument argument) {
        if (argument.keyword().isEmpty()) {
            add(
                    parameter,
                    Item.copyOf(argument.span()),
                    new Item(parameter.name() + "=", Optional.of(argument.value())));
        } else if (parameter.takesKeyword()) {
            keywords.add(argument);
            isPastPositions |= parameter.takesPosition();
        } else {
            add(parameter, Item.copyOf(argument.value()), Item.copyOf(argument.span()));
        }
    }

    private void add(Parameter parameter, Item byPosition, Item byKeyword) {
        if (Binding.isPositional(parameter) && !isPastPositions && (skipped.isEmpty() || omitted.isPresent())) {
            skipped.forEach(unused -> positional.add(Item.of(omitted.orElseThrow())));
            skipped.clear();
            positional.add(byPosition);
        } else if (parameter.takesKeyword()) {
            newKeywords.add(byKeyword);
            isPastPositions |= parameter.takesPosition();
        } else {
            isImpossible = true;
        }
    }

    /** Those that need a value and have none. */
    List<Parameter> lacking() {
        return lacking;
    }

    /** Whether the arguments cannot be arranged, whatever the values. */
    boolean isImpossible() {
        return isImpossible;
    }

    /** @param arguments the call's own, in their order */
    List<Item> items(List<Argument> arguments) {
        Map<Boolean, List<Item>> kept = arguments.stream()
                .filter(keywords::contains)
                .collect(Collectors.partitioningBy(
                        argument -> argument.keyword().isEmpty(),
                        Collectors.mapping(argument -> Item.copyOf(argument.span()), Collectors.toList())));
        return Stream.of(
                        positional,
                        kept.getOrDefault(false, List.of()),
                        newKeywords,
                        kept.getOrDefault(true, List.of()))
                .flatMap(List::stream)
                .toList();
    }
}
