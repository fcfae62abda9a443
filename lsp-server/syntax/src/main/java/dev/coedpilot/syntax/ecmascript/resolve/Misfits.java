package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.resolve.Invocations.Callable;
import java.util.List;
import java.util.stream.IntStream;

/** Tells where a value surely does not fit. Where the types are not evident, it fits. */
public final class Misfits {
    private final Project project;

    Misfits(Project project) {
        this.project = project;
    }

    /** @param result the type that is written, or what it promises */
    public boolean isWrongResult(Node value, Node result) {
        Type given = project.inference.typeOf(value);
        Type expected = new Type.Written(result);
        return isRefused(given, expected) || isRefused(project.types.awaited(given), expected);
    }

    /** Whether the place of a value, or with {@code isAwaited} of what it promises, expects something else. */
    public boolean isUnexpected(Node value, boolean isAwaited) {
        Type given = project.inference.typeOf(value);
        Type expected = project.expectations.of(value);
        Sort sort = Sort.of(project, expected);
        // What a function is expected to return has lost the void of a union.
        if (Sort.of(project, given) == Sort.VOID && parent(value).is("return_statement", "arrow_function")) {
            return false;
        }
        // Anything may be returned where nothing is expected back, and anything may be appended to a string.
        return sort != Sort.VOID
                && (sort == Sort.NUMBER || !holds(parent(value), "+="))
                && isRefused(isAwaited ? project.types.awaited(given) : given, expected);
    }

    /** Whether a function cannot be called in the way that its place calls it. */
    public boolean isWrongCallback(Node reference) {
        List<Callable> own = project.invocations.signaturesOf(project.inference.typeOf(reference), /* isNew= */ false);
        List<Type> expected =
                project.types.alternatives(project.expectations.of(reference)).parts();
        return own.size() == 1
                && !expected.isEmpty()
                && expected.stream()
                        .map(type -> project.invocations.signaturesOf(type, /* isNew= */ false))
                        .allMatch(calls ->
                                !calls.isEmpty() && calls.stream().allMatch(call -> refuses(own.get(0), call)));
    }

    private boolean refuses(Callable function, Callable call) {
        List<Node> taken = parametersOf(function.function());
        List<Node> passed = parametersOf(call.function());
        // A call that is inferred from another function may pass more than that one takes.
        if (exists(child(call.function(), "body")) || passed.stream().anyMatch(Misfits::isRest)) {
            return false;
        }
        return IntStream.range(0, taken.size())
                .anyMatch(index -> index >= passed.size()
                        ? isRequired(taken.get(index))
                        : differ(
                                project.invocations.parameterType(call, index),
                                project.invocations.parameterType(function, index)));
    }

    private static boolean isRest(Node parameter) {
        return patternOf(parameter).is("rest_pattern");
    }

    private static boolean isRequired(Node parameter) {
        return parameter.is("required_parameter") && !exists(child(parameter, "value")) && !isRest(parameter);
    }

    /** An array may fit an object type that requires little, but no such object fits an array. */
    private boolean isRefused(Type given, Type expected) {
        // A union may allow void, which its sort does not tell.
        if (Sort.of(project, given) == Sort.VOID && project.types.resolve(expected) instanceof Type.Union) {
            return false;
        }
        return differ(given, expected) || (Sort.of(project, expected) == Sort.ARRAY && isPlainObject(given));
    }

    private boolean isPlainObject(Type type) {
        List<Type> parts = project.types.alternatives(type).parts();
        return !parts.isEmpty() && project.bounded(false, () -> parts.stream().allMatch(this::extendsNoArray));
    }

    private boolean extendsNoArray(Type resolved) {
        if (resolved instanceof Type.Value value) {
            return value.nodes().stream().allMatch(each -> each.is("object") && !holds(each, "spread_element"));
        }
        // A mapped type makes an array of an array.
        return resolved instanceof Type.Instance instance
                && !project.members.isMapped(instance)
                && instance.declarations().stream()
                        .allMatch(each -> !project.isBuiltIn(each)
                                && project.members.basesOf(each, instance.given(), /* withInterfaces= */ false).stream()
                                        .allMatch(this::isPlainObject));
    }

    private boolean differ(Type one, Type other) {
        return Sort.of(project, one).differsFrom(Sort.of(project, other))
                || (isList(one)
                        && isList(other)
                        && project.bounded(false, () -> differ(elementOf(one), elementOf(other))));
    }

    private boolean isList(Type type) {
        return project.types.builtInName(project.types.resolve(type)).equals("Array");
    }

    private Type elementOf(Type list) {
        return WrittenTypes.argument(project.types.resolve(list), 0);
    }
}
