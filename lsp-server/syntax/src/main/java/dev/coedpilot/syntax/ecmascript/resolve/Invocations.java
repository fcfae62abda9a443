package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NOTHING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isRest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Which signature a call means, what it returns, and what its type parameters stand for. */
final class Invocations {
    private final Project project;
    private final Map<Node, Type> results = new HashMap<>();
    private final Map<Node, List<Callable>> candidates = new HashMap<>();

    /**
     * @param function none for a class without a constructor
     * @param made the class or constructor function, if it is called with {@code new}
     */
    record Callable(Node function, Substitution given, Node made) {
        Node generic() {
            return isClass(made) ? made : function;
        }
    }

    Invocations(Project project) {
        this.project = project;
    }

    List<Callable> signaturesOf(Type type, boolean isNew) {
        return project.bounded(
                List.of(),
                () -> project.types.alternatives(type).parts().stream()
                        .flatMap(part -> ofResolved(part, isNew).stream())
                        .toList());
    }

    private List<Callable> ofResolved(Type type, boolean isNew) {
        List<Callable> all = new ArrayList<>();
        if (type instanceof Type.Intersection both) {
            both.parts().forEach(part -> all.addAll(signaturesOf(part, isNew)));
        } else if (type instanceof Type.Instance instance) {
            for (Node declaration : instance.declarations()) {
                project.indexOf(declaration)
                        .entries(Members.bodyOf(declaration), isNew ? "construct_signature" : "call_signature")
                        .forEach(each -> all.add(new Callable(each, instance.given(), NONE)));
                if (declaration.is("interface_declaration")) {
                    project.members
                            .basesOf(declaration, instance.given(), /* withInterfaces= */ false)
                            .forEach(base -> all.addAll(signaturesOf(base, isNew)));
                }
            }
        } else if (type instanceof Type.Value value) {
            boolean isOverloaded =
                    value.nodes().stream().anyMatch(each -> each.type().endsWith("signature"));
            for (Node node : value.nodes()) {
                boolean hasBody = exists(child(node, "body"));
                if (node.parent().isEmpty()) {
                    all.addAll(signaturesOf(project.inference.typeOf(project.exports.assignedBy(node)), isNew));
                } else if (isClass(node) && isNew) {
                    List<Callable> constructors = constructorsOf(project.types.instanceOf(node));
                    constructors.forEach(each -> all.add(new Callable(each.function(), each.given(), node)));
                    if (constructors.isEmpty()) {
                        all.add(new Callable(NONE, value.given(), node));
                    }
                } else if (isFunction(node) && !(isOverloaded && hasBody)) {
                    all.add(new Callable(node, value.given(), isNew && hasBody ? node : NONE));
                }
            }
        }
        return all;
    }

    List<Callable> constructorsOf(Type instance) {
        return signaturesOf(project.members.of(instance, "constructor").type().get(), /* isNew= */ false);
    }

    /** For {@code extends} and {@code instanceof}. */
    Type instanceMadeBy(Type constructor, List<Type> arguments) {
        for (Callable callable : signaturesOf(constructor, /* isNew= */ true)) {
            return resultOf(callable).in(WrittenTypes.bind(List.of(callable.generic()), arguments, Substitution.EMPTY));
        }
        return project.types.resolve(constructor) == FOREIGN ? FOREIGN : UNKNOWN;
    }

    static Node calleeOf(Node call) {
        Node callee = child(call, call.is("new_expression") ? "constructor" : "function");
        return callee.is("await_expression") ? part(callee, 0) : callee;
    }

    /** The signatures that its arguments may fit. */
    List<Callable> candidatesFor(Node call) {
        return project.remembered(candidates, call, List.of(), () -> {
            Type callee = project.inference.typeOf(calleeOf(call));
            List<Callable> all = calleeOf(call).is("super")
                    ? constructorsOf(callee)
                    : signaturesOf(callee, call.is("new_expression"));
            return all.size() < 2
                    ? all
                    : all.stream()
                            .filter(each ->
                                    mayFit(each, child(call, "arguments").parts()))
                            .toList();
        });
    }

    private boolean mayFit(Callable callable, List<Node> arguments) {
        List<Node> parameters = parametersOf(callable.function());
        if (arguments.stream().anyMatch(each -> each.is("spread_element"))) {
            return true;
        }
        long required = parameters.stream().filter(Nodes::isRequired).count();
        return arguments.size() >= required
                && (arguments.size() <= parameters.size() || parameters.stream().anyMatch(Nodes::isRest))
                && IntStream.range(0, arguments.size())
                        .allMatch(index -> mayBe(arguments.get(index), parameterType(callable, index)));
    }

    /** By an argument's form alone, as its type may depend on the answer. */
    private boolean mayBe(Node argument, Type parameter) {
        boolean isPrimitive = argument.is("string", "number", "true", "false", "template_string");
        if (!isPrimitive && !argument.is("object", "array") && !isFunction(argument)) {
            return true;
        }
        return project.types.alternatives(parameter).parts().stream().anyMatch(part -> {
            if (part instanceof Type.Literal) {
                return part.equals(project.inference.typeOf(argument));
            }
            if ((part instanceof Type.Plain plain && plain.isPrimitive()) || part instanceof Type.Keys) {
                return isPrimitive;
            }
            return part instanceof Type.Value ? isFunction(argument) : !(isPrimitive && part instanceof Type.Instance);
        });
    }

    Type parameterType(Callable callable, int position) {
        List<Node> parameters = parametersOf(callable.function());
        Node parameter =
                parameters.isEmpty() || position < 0 ? NONE : parameters.get(Math.min(position, parameters.size() - 1));
        Type type = new Type.Written(annotation(parameter), callable.given());
        if (isRest(parameter)) {
            return project.types.elementOf(type, position - parameters.size() + 1);
        }
        return position < parameters.size() ? type : UNKNOWN;
    }

    Type resultOf(Node call) {
        List<Callable> all = candidatesFor(call);
        if (all.isEmpty()) {
            boolean isLibrarys = call.is("new_expression")
                    && project.types.resolve(project.inference.typeOf(calleeOf(call))) == FOREIGN;
            return isLibrarys && !calleeOf(call).hasText("Proxy") ? project.types.foreign(calleeOf(call)) : UNKNOWN;
        }
        return Type.anyOf(
                all.stream()
                        .map(each -> resultOf(each).in(typeArguments(each, call, NONE)))
                        .toList(),
                /* isExact= */ false);
    }

    Type resultOf(Type function, boolean isNew) {
        List<Type> all =
                signaturesOf(function, isNew).stream().map(this::resultOf).toList();
        return all.isEmpty() ? UNKNOWN : Type.anyOf(all, /* isExact= */ false);
    }

    Type resultOf(Callable callable) {
        return exists(callable.made())
                ? project.types.instanceOf(callable.made())
                : returnedFrom(callable.function()).in(callable.given());
    }

    Type returnedFrom(Node function) {
        if (exists(returnType(function))) {
            Type written = new Type.Written(returnType(function));
            // Its type may lag behind an `async` that was just added.
            return holds(function, "async")
                            && !holds(function, "*")
                            && !lastName(returnType(function)).hasText("Promise")
                    ? project.types.builtIn("Promise", project.types.awaited(written))
                    : written;
        }
        if (!exists(child(function, "body")) || holds(function, "*")) {
            return UNKNOWN;
        }
        return project.remembered(results, function, UNKNOWN, () -> {
            Type type = project.inference.anyOf(returnedBy(function));
            return holds(function, "async") ? project.types.builtIn("Promise", project.types.awaited(type)) : type;
        });
    }

    /** Where a call writes none, the type parameters stay, and so stand for their constraints. */
    static Substitution writtenArguments(Callable callable, Node call) {
        List<Type> written = WrittenTypes.argumentsOf(call, Substitution.EMPTY);
        return written.isEmpty()
                ? Substitution.EMPTY
                : WrittenTypes.bind(List.of(callable.generic()), written, Substitution.EMPTY);
    }

    /** @param asking the argument whose expected type is sought, which must not answer for itself; or none */
    Substitution typeArguments(Callable callable, Node call, Node asking) {
        List<Node> parameters = WrittenTypes.typeParametersOf(callable.generic());
        if (parameters.isEmpty() || holds(call, "type_arguments")) {
            return parameters.isEmpty() ? Substitution.EMPTY : writtenArguments(callable, call);
        }
        return Substitution.of(parameter -> parameters.contains(parameter)
                ? Optional.of(project.bounded(UNKNOWN, () -> infer(parameter, callable, call, asking)))
                : Optional.empty());
    }

    private Type infer(Node variable, Callable callable, Node call, Node asking) {
        List<Node> parameters = parametersOf(callable.function());
        List<Node> arguments = child(call, "arguments").parts();
        List<Integer> positions = IntStream.range(0, Math.min(parameters.size(), arguments.size()))
                .boxed()
                .filter(index -> !arguments.get(index).equals(asking))
                .sorted(Comparator.comparing(index -> isFunction(arguments.get(index))))
                .toList();
        for (int index : positions) {
            Node parameter = parameters.get(index);
            Node syntax = isRest(parameter) ? part(annotation(parameter), 0) : annotation(parameter);
            Optional<Type> found = match(variable, syntax, () -> project.inference.typeOf(arguments.get(index)));
            if (found.isPresent()) {
                return found.get();
            }
        }
        Node constraint = part(child(parent(variable), "constraint"), 0);
        Optional<Type> expected = exists(asking)
                ? match(variable, returnType(callable.function()), () -> project.expectations.of(call))
                : Optional.empty();
        if (expected.isPresent()) {
            return expected.get();
        }
        Substitution others = exists(asking) ? typeArguments(callable, call, asking) : Substitution.EMPTY;
        return new Type.Written(constraint, callable.given().then(others));
    }

    /** What stands in an actual type where a variable does in a written one. */
    private Optional<Type> match(Node variable, Node syntax, Supplier<Type> actual) {
        if (syntax.hasText(variable.text())) {
            return Optional.of(actual.get()).filter(type -> type != UNKNOWN && type != NOTHING);
        }
        if (syntax.tokens().stream().noneMatch(token -> token.hasText(variable.text()))) {
            return Optional.empty();
        }
        return switch (syntax.type()) {
            case "parenthesized_type", "readonly_type" -> match(variable, part(syntax, 0), actual);
            case "union_type" ->
                syntax.parts().stream()
                        .sorted(Comparator.comparing(Node::isName))
                        .flatMap(each -> match(variable, each, actual).stream())
                        .findFirst();
            case "array_type" -> match(variable, part(syntax, 0), () -> project.types.elementOf(actual.get(), -1));
            case "function_type" ->
                match(variable, returnType(syntax), () -> resultOf(actual.get(), /* isNew= */ false));
            case "constructor_type" ->
                match(variable, returnType(syntax), () -> resultOf(actual.get(), /* isNew= */ true));
            case "generic_type" ->
                IntStream.range(0, child(syntax, "type_arguments").parts().size())
                        .boxed()
                        .flatMap(index -> match(
                                variable,
                                part(child(syntax, "type_arguments"), index),
                                () -> argumentOf(actual.get(), syntax, index))
                                .stream())
                        .findFirst();
            default -> Optional.empty();
        };
    }

    private Type argumentOf(Type actual, Node generic, int index) {
        String name = lastName(generic).text();
        if (name.matches("(Readonly)?Array|Iterable")) {
            return project.types.elementOf(actual, -1);
        }
        return project.types.map(
                actual,
                part -> name.equals("Record") && index == 1
                        ? project.members.anyValueOf(part)
                        : part instanceof Type.Instance instance
                                        && nameOf(instance.declarations().get(0))
                                                .hasText(name)
                                ? WrittenTypes.argument(part, index)
                                : UNKNOWN);
    }
}
