package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Instance;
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
import java.util.stream.Stream;

/** Solves type variables: a class's from the type of an object, and a function's from the arguments of a call. */
record Generics(Project project) {
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** Empty unless a receiver tells more of a field or property than the variables' bounds do. */
    Optional<List<Type>> valueOf(Binding member, List<Type> receiver) {
        Optional<Node> type = Trees.isProperty(member.node())
                ? member.node().child("return_type")
                : member.node().child("type");
        return type.flatMap(annotation -> read(member, annotation, solvedBy(receiver, member, annotation)));
    }

    /** The same for a call, with its arguments. */
    Optional<List<Type>> resultOf(Binding function, Scopes scopes, Node call) {
        Optional<Node> result = function.node().child("return_type");
        if (result.isEmpty() || Trees.hasDecorator(function.node(), "contextmanager", "asynccontextmanager")) {
            return Optional.empty();
        }
        List<Type> receiver = call.child("function")
                .flatMap(callee -> callee.child("object"))
                .map(object -> project.inference().typeOf(scopes, object))
                .orElse(List.of());
        Map<String, List<Type>> solved = new HashMap<>(solvedBy(receiver, function, result.get()));
        for (String name : variables(function.scope().scopes(), result.get())) {
            Trees.arguments(call).stream()
                    .map(argument -> solve(function, name, scopes, argument))
                    .filter(Generics::isTelling)
                    .findFirst()
                    .ifPresent(types -> solved.putIfAbsent(name, types));
        }
        return read(function, result.get(), solved);
    }

    /** What an object is to code that loops over it or takes it apart: a named tuple, or the container that it extends. */
    Optional<Foreign> asContainer(Instance object) {
        for (Scope type : project.classes().order(object.type())) {
            if (Trees.hasBase(type.node(), "NamedTuple")) {
                List<List<Type>> fields = Classes.fields(type).stream()
                        .map(project.variables()::typeOf)
                        .toList();
                return Optional.of(new Foreign(Type.Shape.TUPLE, "tuple", fields));
            }
            for (Type base : basesOf(seenAs(object, type))) {
                if (base instanceof Foreign foreign && foreign.shape() != Type.Shape.OTHER) {
                    return Optional.of(foreign);
                }
            }
        }
        return Optional.empty();
    }

    private Map<String, List<Type>> solvedBy(List<Type> receiver, Binding member, Node annotation) {
        return receiver.size() == 1
                        && receiver.get(0) instanceof Instance object
                        && member.scope().is(Scope.Kind.CLASS)
                        && !variables(member.scope().scopes(), annotation).isEmpty()
                ? solvedIn(seenAs(object, member.scope()))
                : Map.of();
    }

    /** With the arguments that its class hands to one of its bases. */
    private Instance seenAs(Instance object, Scope base) {
        Instance found = object;
        for (Scope step : project.classes().order(object.type())) {
            if (step.equals(found.type()) && !step.equals(base)) {
                found = basesOf(found).stream()
                        .flatMap(type -> type instanceof Instance above ? Stream.of(above) : Stream.empty())
                        .filter(above -> project.classes().order(above.type()).contains(base))
                        .findFirst()
                        .orElse(found);
            }
        }
        return found.type().equals(base) ? found : new Instance(base);
    }

    private List<Type> basesOf(Instance object) {
        Map<String, List<Type>> solved = solvedIn(object);
        return Type.union(
                Trees.arguments(object.type().node()),
                base -> Annotations.read(project, object.type().scopes(), base, solved));
    }

    private Map<String, List<Type>> solvedIn(Instance object) {
        if (object.arguments().isEmpty()) {
            return Map.of();
        }
        Node type = object.type().node();
        // Their order is that of the class's own list, or of `Generic`, or else that of their first mention.
        List<String> names = type.child("type_parameters")
                .or(() -> Trees.arguments(type).stream()
                        .filter(base -> Trees.lastName(base).matches("Generic|Protocol"))
                        .findFirst())
                .or(() -> type.child("superclasses"))
                .map(list -> variables(object.type().scopes(), list))
                .orElse(List.of());
        Map<String, List<Type>> solved = new HashMap<>();
        for (int index = 0; index < Math.min(names.size(), object.arguments().size()); index++) {
            solved.put(names.get(index), object.arguments().get(index));
        }
        solved.values().removeIf(types -> !isTelling(types));
        return solved;
    }

    private static boolean isTelling(List<Type> types) {
        return types.stream().anyMatch(type -> !(type instanceof Meaning.Unknown));
    }

    private Optional<List<Type>> read(Binding member, Node annotation, Map<String, List<Type>> solved) {
        return solved.isEmpty()
                ? Optional.empty()
                : Optional.of(Annotations.read(project, member.scope().scopes(), annotation, solved));
    }

    private List<String> variables(Scopes scopes, Node annotation) {
        Scope scope = scopes.around(annotation);
        return WORD.matcher(annotation.text())
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(name -> isVariable(project.names().plain(scope, name, annotation.start())))
                .toList();
    }

    private boolean isVariable(Meaning meaning) {
        return project.names().origin(meaning) instanceof Meaning.Symbol symbol
                && (symbol.scope().is(Scope.Kind.TYPE_PARAMETERS)
                        || symbol.bindings()
                                .get(0)
                                .node()
                                .child("right")
                                .filter(value -> Trees.lastName(value).equals("TypeVar"))
                                .isPresent());
    }

    private List<Type> solve(Binding function, String variable, Scopes scopes, Node argument) {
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
