package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Solves the type variables in a function's result from the arguments of a call. */
record Generics(Project project, Binding function) {
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** Empty unless the arguments tell more than the variables' bounds do. */
    Optional<List<Type>> resultOf(Scopes scopes, Node call) {
        Optional<Node> result = function.node().child("return_type");
        if (result.isEmpty() || Trees.hasDecorator(function.node(), "contextmanager", "asynccontextmanager")) {
            return Optional.empty();
        }
        Map<String, List<Type>> solved = new HashMap<>();
        WORD.matcher(result.get().text())
                .results()
                .map(MatchResult::group)
                .filter(name -> isVariable(name, result.get()))
                .forEach(name -> Trees.arguments(call).stream()
                        .map(argument -> solve(name, scopes, argument))
                        .filter(types -> types.stream().anyMatch(type -> !(type instanceof Meaning.Unknown)))
                        .findFirst()
                        .ifPresent(types -> solved.put(name, types)));
        return solved.isEmpty()
                ? Optional.empty()
                : Optional.of(Annotations.read(project, function.scope().scopes(), result.get(), solved));
    }

    private boolean isVariable(String name, Node annotation) {
        Meaning meaning = project.names().plain(function.scope().scopes().around(annotation), name, annotation.start());
        return project.names().origin(meaning) instanceof Meaning.Symbol symbol
                && (symbol.scope().is(Scope.Kind.TYPE_PARAMETERS)
                        || symbol.bindings()
                                .get(0)
                                .node()
                                .child("right")
                                .filter(value -> Trees.lastName(value).equals("TypeVar"))
                                .isPresent());
    }

    private List<Type> solve(String variable, Scopes scopes, Node argument) {
        String declared = project.filledBy(scopes.file(), argument)
                .filter(parameter -> parameter.scope().equals(function.body()))
                .flatMap(parameter -> parameter.node().child("type"))
                .map(type -> type.text().replaceAll("[\\s\"']|\\w+\\.|\\| *None", ""))
                .orElse("")
                .replaceFirst("^Optional\\[(.*)]$", "$1");
        if (!declared.contains(variable)) {
            return List.of();
        }
        Inference inference = project.inference();
        List<Type> given = inference.typeOf(scopes, Trees.valueOf(argument));
        if (declared.matches("([Tt]ype\\[|Callable\\[.*,)" + variable + "]")) {
            return Type.union(given, inference::called);
        }
        if (declared.matches("\\w+\\[" + variable + "]")
                && Builtins.shapeOf(declared.replaceFirst("\\[.*", "")) == Type.Shape.SERIES) {
            return inference.elements(given);
        }
        return declared.equals(variable) ? given : List.of();
    }
}
