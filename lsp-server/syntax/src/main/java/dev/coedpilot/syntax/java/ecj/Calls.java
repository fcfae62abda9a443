package dev.coedpilot.syntax.java.ecj;

import static dev.coedpilot.syntax.java.ecj.Bindings.listOf;

import dev.coedpilot.syntax.java.ecj.Overloads.Choice;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.lookup.SyntheticFactoryMethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;
import org.jspecify.annotations.Nullable;

/** Says which method or constructor a call or reference means: the compiler's choice where that is sound. */
final class Calls {
    private final Names names;
    private final Reporter reporter;

    /** The types of expressions on which the compiler gave up, so that a chain of calls goes on after them. */
    private final IdentityHashMap<Expression, TypeBinding> recovered = new IdentityHashMap<>();

    Calls(Names names, Reporter reporter) {
        this.names = names;
        this.reporter = reporter;
    }

    @Nullable
    TypeBinding typeOf(Expression expression) {
        return recovered.getOrDefault(expression, expression.resolvedType);
    }

    void recover(Expression expression, @Nullable TypeBinding type) {
        if (expression.resolvedType == null && type != null) {
            recovered.put(expression, type);
        }
    }

    Meaning method(MessageSend call, Scope scope) {
        List<Expression> arguments = listOf(call.arguments);
        if (call.binding != null && !call.argumentsHaveErrors && isSound(call, call.binding, arguments)) {
            recover(call, call.binding.returnType);
            return Choice.of(call.binding).meaning();
        }
        Choice choice = choose(call, scope);
        choice.method()
                .filter(method -> method.typeVariables().length == 0
                        || !method.returnType.leafComponentType().isTypeVariable())
                .ifPresent(method -> recover(
                        call, method.typeVariables().length == 0 ? method.returnType : method.returnType.erasure()));
        boolean isClosed = call.actualReceiverType instanceof ReferenceBinding receiver && names.isClosed(receiver);
        return isClosed && !call.argumentsHaveErrors ? checked(choice, call, arguments) : choice.meaning();
    }

    /** Our choice ignores type arguments, so the compiler's refusal stands where it knew every type. */
    private Meaning checked(Choice choice, ASTNode call, List<Expression> arguments) {
        boolean isRefused = reporter.foundNoOverload(call)
                && Overloads.areKnown(arguments)
                && arguments.stream()
                        .noneMatch(each -> each.isPolyExpression()
                                || (each.resolvedType instanceof ReferenceBinding type && !Bindings.isComplete(type)))
                && choice.method()
                        .filter(method -> method.typeVariables().length == 0
                                && Arrays.stream(method.parameters).noneMatch(Bindings::mentionsMissing))
                        .isPresent();
        return isRefused ? new Meaning(Meaning.Status.DANGLING, choice.meaning().symbols()) : choice.meaning();
    }

    /** The method that a lambda implements in a call on which the compiler gave up. Its receiver has been visited. */
    Optional<MethodBinding> implementedBy(LambdaExpression lambda, MessageSend call, Scope scope) {
        int index = listOf(call.arguments).indexOf(lambda);
        return index < 0
                ? Optional.empty()
                : choose(call, scope)
                        .method()
                        .filter(method ->
                                index < method.parameters.length && !Bindings.isMissing(method.parameters[index]))
                        .map(method ->
                                method.parameters[index].getSingleAbstractMethod(scope, /* replaceWildcards= */ true))
                        .filter(MethodBinding::isValidBinding);
    }

    private Choice choose(MessageSend call, Scope scope) {
        return call.receiver.isImplicitThis()
                ? inScope(call.selector, listOf(call.arguments), scope)
                : onType(typeOf(call.receiver), call.selector, listOf(call.arguments), scope);
    }

    private Choice inScope(char[] name, List<Expression> arguments, Scope scope) {
        List<MethodBinding> methods = names.methodsInScope(name, scope);
        Meaning otherwise = names.unbound(name, Names.Space.METHOD, scope);
        if (methods.isEmpty()) {
            return Choice.none(otherwise);
        }
        List<ReferenceBinding> around = Names.enclosingTypes(scope);
        boolean isMember = around.stream()
                .anyMatch(type -> !Overloads.methodsOf(type, name).isEmpty());
        return Overloads.choose(
                methods,
                arguments,
                isMember ? around.stream().allMatch(names::isClosed) : otherwise.isDangling(),
                scope);
    }

    private Choice onType(@Nullable TypeBinding receiver, char[] name, List<Expression> arguments, Scope scope) {
        if (!(receiver instanceof ReferenceBinding type) || Bindings.isMissing(type)) {
            return Choice.none(receiver != null && receiver.isArrayType() ? Meaning.LIBRARY : Meaning.UNKNOWN);
        }
        List<MethodBinding> methods = Overloads.methodsOf(type, name);
        return methods.isEmpty()
                ? Choice.none(absent(type))
                : Overloads.choose(methods, arguments, names.isClosed(type), scope);
    }

    /** Inference falls back on a variable's bound where it lacks a type, so that may not be the real receiver. */
    private Meaning absent(ReferenceBinding type) {
        return type.erasure().id == TypeIds.T_JavaLangObject || type.isTypeVariable() || type.isWildcard()
                ? Meaning.UNKNOWN
                : names.absentFrom(type);
    }

    Meaning constructor(
            ASTNode call,
            @Nullable MethodBinding bound,
            @Nullable TypeBinding created,
            List<Expression> arguments,
            Scope scope) {
        if (!(created instanceof ReferenceBinding type) || Bindings.isMissing(type)) {
            return Meaning.UNKNOWN;
        }
        if (type.isInterface()) {
            return Meaning.LIBRARY;
        }
        if (bound != null
                && isSound(call, bound, arguments)
                && TypeBinding.equalsEquals(bound.declaringClass.erasure(), type.erasure())) {
            return Choice.of(bound instanceof SyntheticFactoryMethodBinding factory ? factory.getConstructor() : bound)
                    .meaning();
        }
        boolean isClosed = !Names.usesLombok(type);
        Choice choice = Overloads.choose(
                Overloads.constructorsOf((ReferenceBinding) type.erasure()), arguments, isClosed, scope);
        return isClosed ? checked(choice, call, arguments) : choice.meaning();
    }

    private boolean isSound(ASTNode call, MethodBinding bound, List<Expression> arguments) {
        return bound.isValidBinding() && !reporter.hasFailed(call) && Overloads.areKnown(arguments);
    }

    Meaning reference(ReferenceExpression reference) {
        if (reference.binding != null
                && reference.binding.isValidBinding()
                && reference.resolvedType != null
                && reference.descriptor != null) {
            return Choice.of(reference.binding).meaning();
        }
        if (!(typeOf(reference.lhs) instanceof ReferenceBinding type) || Bindings.isMissing(type)) {
            return Meaning.UNKNOWN;
        }
        List<MethodBinding> methods = reference.isConstructorReference()
                ? Overloads.constructorsOf(type)
                : Overloads.methodsOf(type, reference.selector);
        if (methods.isEmpty()) {
            return absent(type);
        }
        MethodBinding target = reference.descriptor;
        if (target == null || !target.isValidBinding()) {
            return Overloads.among(methods.size() == 1 ? Meaning.Status.SETTLED : Meaning.Status.OPEN, methods);
        }
        boolean takesReceiver = reference.isMethodReference() && !reference.haveReceiver;
        List<MethodBinding> fitting = methods.stream()
                .filter(each ->
                        Overloads.takes(each, target.parameters.length - (takesReceiver && !each.isStatic() ? 1 : 0)))
                .toList();
        if (fitting.isEmpty()) {
            return Overloads.among(names.isClosed(type) ? Meaning.Status.DANGLING : Meaning.Status.OPEN, methods);
        }
        return Overloads.among(fitting.size() == 1 ? Meaning.Status.SETTLED : Meaning.Status.OPEN, fitting);
    }

    /**
     * A link in documentation, which may name a member of a type around it.
     *
     * @param parameters null if it has no brackets
     */
    static Meaning link(List<MethodBinding> candidates, @Nullable List<Expression> parameters) {
        List<MethodBinding> fitting = candidates.stream()
                .filter(each -> parameters == null || isSpelledOut(each, parameters))
                .toList();
        if (fitting.isEmpty()) {
            return Overloads.among(Meaning.Status.DANGLING, candidates);
        }
        return Overloads.among(fitting.size() == 1 ? Meaning.Status.SETTLED : Meaning.Status.OPEN, fitting);
    }

    private static boolean isSpelledOut(MethodBinding method, List<Expression> parameters) {
        return method.parameters.length == parameters.size()
                && IntStream.range(0, parameters.size()).allMatch(index -> {
                    TypeBinding written = parameters.get(index).resolvedType;
                    TypeBinding declared = method.original().parameters[index];
                    return written == null
                            ? Bindings.isMissing(declared)
                                    || declared.leafComponentType().isTypeVariable()
                            : Overloads.isSame(written, declared)
                                    || Overloads.isSame(written, method.parameters[index])
                                    || (Bindings.isMissing(written)
                                            && declared.leafComponentType().isTypeVariable());
                });
    }
}
