package dev.coedpilot.syntax.java.ecj;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.CompactConstructorDeclaration;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.ast.TypeParameter;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.IntersectionTypeBinding18;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.MissingTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TagBits;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeVariableBinding;
import org.jspecify.annotations.Nullable;

/** Turns the compiler's bindings into symbols, and answers small questions about them. */
final class Bindings {
    /** The path of the classes that we make up for a library's. */
    static final String STAND_IN = "";

    private Bindings() {}

    /** The compiler has null for an empty array. */
    static <T> List<T> listOf(T @Nullable [] array) {
        return array == null ? List.of() : Arrays.asList(array);
    }

    static int startOf(long position) {
        return (int) (position >>> 32);
    }

    static String pathOf(CompilationUnitDeclaration unit) {
        return new String(unit.getFileName());
    }

    static String qualifierOf(char[][] name) {
        return CharOperation.toString(Arrays.copyOf(name, name.length - 1));
    }

    static boolean isOnDemand(ImportReference reference) {
        return (reference.bits & ASTNode.OnDemand) != 0;
    }

    /** Whether it is a type of which only the name is known, or an array of one. */
    static boolean isMissing(TypeBinding type) {
        TypeBinding leaf = type.leafComponentType();
        if (!leaf.isValidBinding()) {
            return true;
        }
        TypeBinding erased = leaf.erasure();
        return erased instanceof MissingTypeBinding
                || scopeOf(erased)
                        .filter(scope -> at(scope, 0, false).path().equals(STAND_IN))
                        .isPresent();
    }

    static boolean mentionsMissing(TypeBinding type) {
        return isMissing(type) || (type.tagBits & TagBits.HasMissingType) != 0;
    }

    /** Itself first and its classes before its interfaces, with the type arguments that it gives them. */
    static List<ReferenceBinding> hierarchyOf(ReferenceBinding type) {
        List<ReferenceBinding> all = new ArrayList<>();
        Set<TypeBinding> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<ReferenceBinding> open = new ArrayDeque<>(List.of(type));
        while (!open.isEmpty()) {
            ReferenceBinding next = open.removeFirst();
            if (next instanceof IntersectionTypeBinding18 intersection) {
                open.addAll(listOf(intersection.intersectingTypes));
            } else if (seen.add(next.isTypeVariable() || next.isWildcard() ? next : next.erasure())) {
                all.add(next);
                Optional.ofNullable(next.superclass()).ifPresent(open::addFirst);
                listOf(next.superInterfaces()).stream().filter(Objects::nonNull).forEach(open::addLast);
            }
        }
        return all;
    }

    /** Whether all its supertypes are known. */
    static boolean isComplete(ReferenceBinding type) {
        return hierarchyOf(type).stream()
                .noneMatch(each -> isMissing(each) || (each.erasure().tagBits & TagBits.HierarchyHasProblems) != 0);
    }

    static Optional<ClassScope> scopeOf(@Nullable TypeBinding type) {
        return type != null && type.original() instanceof SourceTypeBinding source
                ? Optional.ofNullable(source.scope)
                : Optional.empty();
    }

    static Symbol symbolOf(Binding binding) {
        Optional<Symbol> symbol = Optional.empty();
        if (binding instanceof LocalVariableBinding local
                && local.declaration != null
                && local.declaringScope != null) {
            symbol = Optional.of(at(local.declaringScope, local.declaration.sourceStart, false));
        } else if (binding instanceof FieldBinding field) {
            symbol = scopeOf(field.declaringClass).flatMap(scope -> fieldOf(scope, field.name));
        } else if (binding instanceof MethodBinding method) {
            symbol = scopeOf(method.original().declaringClass).flatMap(scope -> methodOf(scope, method.original()));
        } else if (binding instanceof TypeVariableBinding variable) {
            symbol = typeParameterOf(variable);
        } else if (binding instanceof TypeBinding type) {
            symbol = scopeOf(type).map(scope -> at(scope, scope.referenceContext.sourceStart, false));
        }
        return symbol.orElse(Symbol.LIBRARY);
    }

    private static Optional<Symbol> fieldOf(ClassScope scope, char[] name) {
        return Stream.concat(
                        listOf(scope.referenceContext.recordComponents).stream(),
                        listOf(scope.referenceContext.fields).stream())
                .filter(field -> CharOperation.equals(field.name, name))
                .findFirst()
                .map(field -> at(scope, field.sourceStart, false));
    }

    /** A record's accessor that is not written is its component, and its compact constructor is its header. */
    private static Optional<Symbol> methodOf(ClassScope scope, MethodBinding method) {
        AbstractMethodDeclaration source = method.sourceMethod();
        boolean isWritten = source != null && !source.isDefaultConstructor() && (source.bits & ASTNode.IsImplicit) == 0;
        if (method.isConstructor()) {
            return Optional.of(at(
                    scope,
                    source != null && isWritten && !(source instanceof CompactConstructorDeclaration)
                            ? source.sourceStart
                            : scope.referenceContext.sourceStart,
                    true));
        }
        if (source != null && isWritten) {
            return Optional.of(at(scope, source.sourceStart, false));
        }
        return method.declaringClass.isRecord() && method.parameters.length == 0
                ? fieldOf(scope, method.selector)
                : Optional.empty();
    }

    private static Optional<Symbol> typeParameterOf(TypeVariableBinding variable) {
        if (variable.declaringElement instanceof MethodBinding method) {
            return scopeOf(method.declaringClass)
                    .flatMap(scope -> Optional.ofNullable(method.sourceMethod())
                            .flatMap(source -> named(scope, listOf(source.typeParameters()), variable)));
        }
        return variable.declaringElement instanceof TypeBinding type
                ? scopeOf(type).flatMap(scope -> named(scope, listOf(scope.referenceContext.typeParameters), variable))
                : Optional.empty();
    }

    private static Optional<Symbol> named(Scope scope, List<TypeParameter> parameters, TypeVariableBinding variable) {
        return parameters.stream()
                .filter(each -> CharOperation.equals(each.name, variable.sourceName))
                .findFirst()
                .map(each -> at(scope, each.sourceStart, false));
    }

    private static Symbol at(Scope scope, int offset, boolean isConstructor) {
        return new Symbol(pathOf(scope.referenceCompilationUnit()), offset, isConstructor);
    }
}
