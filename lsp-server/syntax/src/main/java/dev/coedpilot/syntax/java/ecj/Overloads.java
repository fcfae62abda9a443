package dev.coedpilot.syntax.java.ecj;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.ConditionalExpression;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FunctionalExpression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.ast.UnionTypeReference;
import org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeConstants;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;

/** Picks among overloads where the compiler could not, mostly because it does not know an argument's type. */
final class Overloads {
    private Overloads() {}

    /** @param method the one that it is, or surely was meant to be */
    record Choice(Meaning meaning, Optional<MethodBinding> method) {
        static Choice of(MethodBinding method) {
            return new Choice(Meaning.of(Bindings.symbolOf(method)), Optional.of(method));
        }

        static Choice none(Meaning meaning) {
            return new Choice(meaning, Optional.empty());
        }
    }

    /** With those that it inherits, and without those that are overridden. */
    static List<MethodBinding> methodsOf(ReferenceBinding type, char[] name) {
        List<MethodBinding> methods = new ArrayList<>();
        for (ReferenceBinding owner : Bindings.hierarchyOf(type)) {
            for (MethodBinding method :
                    owner.isTypeVariable() || owner.isWildcard() ? Binding.NO_METHODS : owner.getMethods(name)) {
                if (!method.isBridge()
                        && methods.stream().noneMatch(other -> other.areParameterErasuresEqual(method))) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    static List<MethodBinding> constructorsOf(ReferenceBinding type) {
        return Bindings.listOf(type.getMethods(TypeConstants.INIT));
    }

    /** Whether the compiler knew enough of the arguments for its own choice to count. */
    static boolean areKnown(List<Expression> arguments) {
        return arguments.stream()
                .allMatch(each -> each instanceof FunctionalExpression
                        || typeOf(each)
                                .filter(type -> !Bindings.mentionsMissing(type))
                                .isPresent());
    }

    /** A variable whose type is not written, or is a union, falls back on {@code Object} where a type is missing. */
    private static Optional<TypeBinding> typeOf(Expression argument) {
        boolean isGuessed = argument instanceof SingleNameReference name
                && name.binding instanceof LocalVariableBinding local
                && local.declaration != null
                && local.type != null
                && (local.type.erasure().id == TypeIds.T_JavaLangObject || Bindings.isMissing(local.type))
                && (local.declaration.type == null
                        || local.declaration.type instanceof UnionTypeReference
                        || local.declaration.isTypeNameVar(local.declaringScope));
        return Optional.ofNullable(argument.resolvedType)
                .filter(type -> !isGuessed && !type.isPolyType() && !(argument instanceof FunctionalExpression));
    }

    /** @param isClosed whether there can be no other candidates */
    static Choice choose(List<MethodBinding> candidates, List<Expression> arguments, boolean isClosed, Scope scope) {
        List<MethodBinding> fitting = candidates.stream()
                .filter(each -> mayFit(each, arguments, scope))
                .toList();
        List<MethodBinding> visible = fitting.stream()
                .filter(each -> !each.isPrivate()
                        || Bindings.symbolOf(each).path().equals(Bindings.pathOf(scope.referenceCompilationUnit())))
                .toList();
        List<MethodBinding> exact = visible.stream()
                .filter(each -> isExact(each, arguments) || isMostSpecific(each, visible, arguments))
                .toList();
        for (List<MethodBinding> best : List.of(exact, visible, fitting)) {
            if (!best.isEmpty()) {
                return best.size() == 1 ? Choice.of(best.get(0)) : Choice.none(among(Meaning.Status.OPEN, best));
            }
        }
        return Choice.none(among(isClosed ? Meaning.Status.DANGLING : Meaning.Status.OPEN, candidates));
    }

    static Meaning among(Meaning.Status status, List<MethodBinding> methods) {
        return new Meaning(status, methods.stream().map(Bindings::symbolOf).collect(Collectors.toSet()));
    }

    static boolean takes(MethodBinding method, int count) {
        return method.isVarargs() ? count >= method.parameters.length - 1 : count == method.parameters.length;
    }

    private static boolean isExact(MethodBinding method, List<Expression> arguments) {
        return method.parameters.length == arguments.size()
                && IntStream.range(0, arguments.size())
                        .allMatch(index -> typeOf(arguments.get(index))
                                .filter(type -> isSame(type, method.parameters[index]))
                                .isPresent());
    }

    /** Where the overloads differ, the argument's class must be known, though its type arguments need not be. */
    private static boolean isMostSpecific(MethodBinding method, List<MethodBinding> all, List<Expression> arguments) {
        return all.stream()
                .allMatch(other -> !other.isVarargs()
                        && IntStream.range(0, arguments.size()).allMatch(index -> {
                            TypeBinding own = method.parameters[Math.min(index, method.parameters.length - 1)];
                            return isSame(own, other.parameters[index])
                                    || (own.erasure().isCompatibleWith(other.parameters[index].erasure())
                                            && !isInferred(arguments.get(index))
                                            && typeOf(arguments.get(index))
                                                    .filter(type -> !isOpen(type.leafComponentType())
                                                            && type.erasure().isCompatibleWith(own.erasure()))
                                                    .isPresent());
                        }));
    }

    /** The compiler makes a missing type anew in each package that names it. */
    static boolean isSame(TypeBinding one, TypeBinding other) {
        return (Bindings.isMissing(one) && Bindings.isMissing(other))
                ? one.dimensions() == other.dimensions()
                        && CharOperation.equals(
                                one.leafComponentType().sourceName(),
                                other.leafComponentType().sourceName())
                : TypeBinding.equalsEquals(one.erasure(), other.erasure());
    }

    private static boolean mayFit(MethodBinding method, List<Expression> arguments, Scope scope) {
        int last = method.parameters.length - 1;
        return takes(method, arguments.size())
                && IntStream.range(0, arguments.size()).allMatch(index -> {
                    TypeBinding parameter = method.original().parameters[Math.min(index, last)];
                    return mayPass(arguments.get(index), parameter, scope)
                            || (method.isVarargs()
                                    && index >= last
                                    && parameter instanceof ArrayBinding array
                                    && mayPass(arguments.get(index), array.elementsType(), scope));
                });
    }

    private static boolean mayPass(Expression argument, TypeBinding parameter, Scope scope) {
        if (argument instanceof FunctionalExpression) {
            return Bindings.isMissing(parameter)
                    || parameter.isTypeVariable()
                    || parameter.erasure().isInterface();
        }
        TypeBinding type = typeOf(argument).orElse(null);
        if (type == null || !type.isProperType(true) || isInferred(argument)) {
            return true;
        }
        if (Bindings.isMissing(parameter)) {
            return type == TypeBinding.NULL || isOpen(type.leafComponentType());
        }
        if (isOpen(type.leafComponentType())
                && !parameter.isBaseType()
                && !(parameter.leafComponentType().erasure() instanceof ReferenceBinding target && target.isFinal())) {
            return true;
        }
        TypeBinding target = scope.environment().convertToRawType(parameter.erasure(), true);
        return type.isCompatibleWith(target, scope) || scope.isBoxingCompatibleWith(type, target);
    }

    /** Its type then depends on the overload that the compiler tried last. */
    private static boolean isInferred(Expression argument) {
        return argument instanceof MessageSend call
                ? call.binding != null
                        && call.binding.isValidBinding()
                        && call.binding
                                .original()
                                .returnType
                                .leafComponentType()
                                .isTypeVariable()
                        && call.binding.original().typeVariables().length > 0
                : argument instanceof ConditionalExpression || argument instanceof SwitchExpression;
    }

    private static boolean isOpen(TypeBinding type) {
        return type instanceof ReferenceBinding reference && !Bindings.isComplete(reference);
    }
}
