package dev.coedpilot.syntax.java.ecj;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.AbstractVariableDeclaration;
import org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodVerifier;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** What one of the project's types inherits. */
public final class Inheritance {
    private final SourceTypeBinding type;
    private final List<ReferenceBinding> hierarchy;

    /** One method takes the place of another in some type, which need not declare either. */
    public record Link(Symbol overrider, Symbol overridden) {}

    Inheritance(SourceTypeBinding type) {
        this.type = type;
        hierarchy = Bindings.hierarchyOf(type);
    }

    /** An anonymous one is where its creation names its supertype. */
    public Symbol symbol() {
        TypeDeclaration declaration = type.scope.referenceContext;
        Symbol symbol = Bindings.symbolOf(type);
        if (declaration.allocation == null) {
            return symbol;
        }
        ASTNode named =
                declaration.allocation.type == null ? declaration.allocation.enumConstant : declaration.allocation.type;
        return new Symbol(symbol.path(), named.sourceStart, false);
    }

    /** Empty if it is anonymous. */
    public String name() {
        return type.isAnonymousType() ? "" : new String(type.sourceName);
    }

    /** Or whether it is one of them. */
    public boolean descendsFrom(Set<Symbol> types) {
        return hierarchy.stream().map(Bindings::symbolOf).anyMatch(types::contains);
    }

    public List<Link> links(String name) {
        List<MethodBinding> methods = methods(name);
        List<Link> links = new ArrayList<>();
        for (MethodBinding one : methods) {
            for (MethodBinding other : methods) {
                if (overrides(one, other)) {
                    links.add(new Link(Bindings.symbolOf(one), Bindings.symbolOf(other)));
                }
            }
        }
        return links;
    }

    /** Whether it surely must implement an abstract method, and does not. */
    public boolean lacks(String name, Symbol wanted) {
        boolean hasConstantBodies = type.isEnum()
                && !type.isAnonymousType()
                && Bindings.listOf(type.scope.referenceContext.fields).stream()
                        .filter(field -> field.getKind() == AbstractVariableDeclaration.ENUM_CONSTANT)
                        .allMatch(field -> field.initialization instanceof QualifiedAllocationExpression);
        if (type.isInterface()
                || (type.isAbstract() && !type.isEnum())
                || hasConstantBodies
                || hierarchy.stream().anyMatch(each -> Bindings.isMissing(each) || Names.usesLombok(each))) {
            return false;
        }
        List<MethodBinding> methods = methods(name);
        return methods.stream()
                .filter(method -> Bindings.symbolOf(method).equals(wanted))
                .anyMatch(
                        method -> methods.stream().noneMatch(other -> !other.isAbstract() && overrides(other, method)));
    }

    private List<MethodBinding> methods(String name) {
        return hierarchy.stream()
                .flatMap(owner -> Arrays.stream(owner.getMethods(name.toCharArray())))
                .filter(method -> !method.isStatic() && !method.isPrivate() && !method.isBridge())
                .toList();
    }

    private boolean overrides(MethodBinding one, MethodBinding other) {
        ReferenceBinding owner = one.declaringClass;
        ReferenceBinding otherOwner = other.declaringClass;
        if (one.parameters.length != other.parameters.length
                || descends(otherOwner, owner)
                || (other.isDefault()
                        && !CharOperation.equals(owner.getPackage().compoundName, otherOwner.getPackage().compoundName))
                || (owner.isInterface() && !otherOwner.isInterface() && !other.isPublic())
                || (owner.isInterface() && !otherOwner.isInterface() && !descends(owner, otherOwner))) {
            return false;
        }
        LookupEnvironment environment = type.scope.environment();
        MethodBinding substitute = MethodVerifier.computeSubstituteMethod(other, one, environment);
        return (substitute != null && MethodVerifier.isSubstituteParameterSubsignature(one, substitute, environment))
                || IntStream.range(0, one.parameters.length)
                        .allMatch(index -> Overloads.isSame(one.parameters[index], other.parameters[index]));
    }

    private static boolean descends(ReferenceBinding type, ReferenceBinding ancestor) {
        return Bindings.hierarchyOf(type).stream()
                .anyMatch(each -> TypeBinding.equalsEquals(each.erasure(), ancestor.erasure()));
    }

    public boolean hasMissingSupertype() {
        return !Bindings.isComplete(type);
    }

    public boolean contains(int offset) {
        TypeDeclaration declaration = type.scope.referenceContext;
        return (type.isAnonymousType() ? declaration.bodyStart : declaration.declarationSourceStart) <= offset
                && offset <= declaration.declarationSourceEnd;
    }

    ClassScope scope() {
        return type.scope;
    }
}
