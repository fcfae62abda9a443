package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.python.resolve.Meaning.Library;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;

/** What the functions and containers of the standard library, and of pytest, give back. */
record LibraryCalls(Project project, Scopes scopes, Node call) {
    /** The class of what {@code with raises(…) as} binds. It holds the exception. */
    static final String CAUGHT = "pytest.ExceptionInfo";

    static List<Type> ofMethod(Foreign object, String name) {
        boolean isMapping = object.shape() == Shape.MAPPING;
        if (object.shape() == Shape.OTHER || object.shape() == Shape.TUPLE) {
            return Type.UNKNOWN;
        }
        if (object.shape() == Shape.PLAIN) {
            if (name.contains("split") || name.contains("partition")) {
                return Foreign.of(name.contains("split") ? "list" : "tuple", List.of(List.of(object)));
            }
            return name.matches("[lr]?strip|lower|upper|replace|join|format") ? List.of(object) : Type.PLAIN;
        }
        return switch (name) {
            case "copy" -> List.of(object);
            case "get", "pop", "popleft", "setdefault" -> object.argument(isMapping ? 1 : 0);
            case "send", "asend", "__next__", "__anext__" -> object.argument(0);
            case "keys" -> Foreign.of(Shape.SERIES, object.argument(0));
            case "values" -> Foreign.of(Shape.SERIES, object.argument(1));
            case "items" -> seriesOfTuples(List.of(object.argument(0), object.argument(1)));
            default -> Type.UNKNOWN;
        };
    }

    private static List<Type> seriesOfTuples(List<List<Type>> items) {
        return Foreign.of(Shape.SERIES, Foreign.tuple(items));
    }

    List<Type> ofFunction(Library callee) {
        Inference inference = project.inference();
        List<Node> arguments = arguments();
        return switch (callee.name().replaceFirst("^builtins\\.", "")) {
            case "super" ->
                scopes.around(call)
                        .outwards()
                        .filter(scope -> scope.is(Scope.Kind.CLASS))
                        .findFirst()
                        .filter(type -> arguments.isEmpty()
                                || Trees.lastName(arguments.get(0)).equals(type.name()))
                        .<List<Type>>map(type -> List.of(new Type.Super(type)))
                        .orElse(Type.UNKNOWN);
            case "type" -> arguments.size() == 1 ? Type.union(argument(0), Inference::classOf) : Type.UNKNOWN;
            case "typing.cast", "typing_extensions.cast" ->
                arguments.isEmpty() ? Type.UNKNOWN : Annotations.read(project, scopes, arguments.get(0));
            case "copy.copy", "copy.deepcopy", "dataclasses.replace", "weakref.proxy" -> argument(0);
            case "list", "set", "frozenset", "tuple", "collections.deque" ->
                Foreign.of(callee, List.of(inference.elements(argument(0))));
            case "sorted", "reversed", "iter", "itertools.islice", "itertools.cycle" ->
                Foreign.of(Shape.SERIES, inference.elements(argument(0)));
            case "filter" -> Foreign.of(Shape.SERIES, inference.elements(argument(1)));
            case "map" -> Foreign.of(Shape.SERIES, Type.union(argument(0), inference::called));
            case "itertools.chain" -> Foreign.of(Shape.SERIES, inference.elements(inference.any(scopes, arguments)));
            case "collections.defaultdict" ->
                Foreign.of(callee, List.of(Type.UNKNOWN, Type.union(argument(0), inference::called)));
            case "contextlib.closing" -> Foreign.of(Shape.HOLDER, argument(0));
            case "pytest.raises" -> caught();
            case "next", "random.choice" -> inference.elements(argument(0));
            case "min", "max" ->
                arguments.size() == 1 ? inference.elements(argument(0)) : inference.any(scopes, arguments);
            case "enumerate" -> seriesOfTuples(List.of(Inference.INTEGER, inference.elements(argument(0))));
            case "zip" ->
                seriesOfTuples(arguments.stream()
                        .map(argument -> inference.elements(inference.typeOf(scopes, argument)))
                        .toList());
            case "range" -> Foreign.of(Shape.SERIES, Inference.INTEGER);
            case "len" -> Inference.INTEGER;
            case "repr" -> Type.PLAIN;
            case "open" -> Foreign.of(callee, List.of());
            default -> inference.called(callee);
        };
    }

    /** For a call that expects the exception which it is given. */
    List<Type> caught() {
        List<Type> exceptions = arguments().isEmpty()
                ? Type.UNKNOWN
                : project.variables().instances(scopes, arguments().get(0));
        return Foreign.of(Shape.HOLDER, Foreign.of(CAUGHT, List.of(exceptions)));
    }

    private List<Node> arguments() {
        return Trees.arguments(call).stream()
                .filter(argument -> !argument.is("keyword_argument"))
                .toList();
    }

    private List<Type> argument(int index) {
        return project.inference()
                .any(scopes, arguments().stream().skip(index).limit(1).toList());
    }
}
