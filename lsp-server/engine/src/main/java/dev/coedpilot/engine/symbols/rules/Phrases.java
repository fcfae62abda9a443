package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.ParametersChanged;
import dev.coedpilot.engine.symbols.diff.ParameterMap;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import java.util.ArrayList;
import java.util.List;

/** The words in which changes are told. */
final class Phrases {
    private Phrases() {}

    /** A constructor goes by its type's. */
    static String name(Declaration declaration) {
        return "`" + plainName(declaration) + "`";
    }

    static String plainName(Declaration declaration) {
        return declaration.named().name();
    }

    static String list(List<String> names) {
        return join(names.stream().map(name -> "`" + name + "`").toList());
    }

    private static String join(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    /** As in "now takes `strict`". */
    static String parameters(ParametersChanged change) {
        ParameterMap map = change.parameters();
        List<String> added = labels(map.added(), map.now());
        List<String> removed = labels(map.removed(), map.before());
        List<String> parts = new ArrayList<>();
        if (!added.isEmpty()) {
            parts.add("now takes " + list(added));
        }
        if (!removed.isEmpty()) {
            parts.add("no longer takes " + list(removed));
        }
        if (map.isReordered()) {
            parts.add("has its parameters in another order");
        }
        return parts.isEmpty() ? "now takes its arguments otherwise" : String.join(", and ", parts);
    }

    private static List<String> labels(List<Integer> indexes, List<Parameter> parameters) {
        return indexes.stream()
                .map(parameters::get)
                .filter(parameter -> parameter.passing() != Passing.SEPARATOR)
                .map(parameter ->
                        (parameter.name().isEmpty() ? parameter.type() : parameter.name()).replaceAll("\\s+", " "))
                .toList();
    }
}
