package dev.coedpilot.syntax.java.ecj;

import dev.coedpilot.syntax.java.ecj.Names.Space;
import dev.coedpilot.syntax.java.ecj.Names.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.PackageBinding;
import org.eclipse.jdt.internal.compiler.lookup.ParameterizedTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemFieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeVariableBinding;
import org.jspecify.annotations.Nullable;

/** What names mean in a type's body, apart from what its methods declare. */
public final class TypeScope {
    private final ClassScope scope;
    private final Names names;

    /**
     * A type, field or method.
     *
     * @param owner the qualified name of its package or type; empty for a type parameter, or where a type has none
     * @param isStatic whether it can be named without an instance or a type's arguments
     * @param isAccessible from this scope
     */
    public record Member(Symbol symbol, String owner, String name, boolean isStatic, boolean isAccessible) {
        public String qualifiedName() {
            return owner.isEmpty() ? name : owner + "." + name;
        }

        public boolean isSameAs(Member other) {
            return symbol.equals(other.symbol) && qualifiedName().equals(other.qualifiedName());
        }
    }

    TypeScope(ClassScope scope, TypeIndex index) {
        this.scope = scope;
        names = new Names(scope.referenceCompilationUnit(), index);
    }

    public Optional<Member> type(String name) {
        return memberOf(
                names.typeOrPackage(name.toCharArray(), Space.TYPE, scope).binding());
    }

    public Optional<Member> field(String name) {
        SingleNameReference site = new SingleNameReference(name.toCharArray(), 0);
        Binding found = scope.getBinding(site.token, Binding.VARIABLE, site, /* needResolve= */ true);
        return memberOf(found instanceof ProblemFieldBinding problem ? problem.closestMatch : found);
    }

    /** Any one of the overloads. */
    public Optional<Member> method(String name) {
        return names.methodsInScope(name.toCharArray(), scope).stream()
                .findFirst()
                .flatMap(this::memberOf);
    }

    /** What the type gives a supertype for one of its type parameters, with qualified names. */
    public Optional<String> argumentFor(Symbol parameter) {
        for (ReferenceBinding each : Bindings.hierarchyOf(scope.referenceContext.binding)) {
            if (each instanceof ParameterizedTypeBinding given && given.arguments != null) {
                for (TypeVariableBinding variable : given.genericType().typeVariables()) {
                    if (Bindings.symbolOf(variable).equals(parameter) && variable.rank < given.arguments.length) {
                        return Optional.of(
                                new String(given.arguments[variable.rank].readableName()).replace(",", ", "));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The fields that the type itself declares or inherits. */
    public List<Member> fields() {
        SourceTypeBinding type = scope.referenceContext.binding;
        return Bindings.hierarchyOf(type).stream()
                .flatMap(owner -> Arrays.stream(owner.fields())
                        .filter(field -> !field.isPrivate() || TypeBinding.equalsEquals(owner, type)))
                .flatMap(field -> memberOf(field).stream())
                .filter(Member::isAccessible)
                .toList();
    }

    /**
     * The last type or member of a name that starts with a package.
     *
     * @param isCall whether its last part is a method
     * @return empty if a part is not found or not accessible
     */
    public Optional<Member> qualified(List<String> name, boolean isCall) {
        char[][] parts = name.stream()
                .limit(name.size() - (isCall ? 1L : 0L))
                .map(String::toCharArray)
                .toArray(char[][]::new);
        if (parts.length == 0) {
            return Optional.empty();
        }
        Step first = names.typeOrPackage(parts[0], Space.TYPE, scope);
        List<Step> steps = names.walk(first, parts, Space.VARIABLE, scope);
        if (!steps.stream()
                .allMatch(step -> step.binding() instanceof PackageBinding
                        || memberOf(step.binding()).filter(Member::isAccessible).isPresent())) {
            return Optional.empty();
        }
        Step last = steps.get(steps.size() - 1);
        if (!isCall) {
            return memberOf(last.binding());
        }
        return last.type() instanceof ReferenceBinding type
                ? Overloads.methodsOf(type, name.get(name.size() - 1).toCharArray()).stream()
                        .flatMap(method -> memberOf(method).stream())
                        .filter(Member::isAccessible)
                        .findFirst()
                : Optional.empty();
    }

    private Optional<Member> memberOf(@Nullable Binding binding) {
        if (binding == null || !binding.isValidBinding()) {
            return Optional.empty();
        }
        if (binding instanceof FieldBinding field && field.declaringClass != null) {
            return Optional.of(member(field, field.declaringClass, field.name, field.modifiers));
        }
        if (binding instanceof MethodBinding method) {
            return Optional.of(member(method, method.declaringClass, method.selector, method.modifiers));
        }
        if (binding instanceof ReferenceBinding type) {
            boolean isNameless = type.isTypeVariable() || type.isLocalType();
            String owner = isNameless
                    ? ""
                    : type.enclosingType() != null
                            ? nameOf(type.enclosingType())
                            : CharOperation.toString(type.getPackage().compoundName);
            return Optional.of(new Member(
                    Bindings.symbolOf(type),
                    owner,
                    new String(type.sourceName()),
                    !isNameless,
                    isNameless || type.canBeSeenBy(scope)));
        }
        return Optional.empty();
    }

    private Member member(Binding binding, ReferenceBinding owner, char[] name, int modifiers) {
        SourceTypeBinding here = scope.referenceContext.binding;
        boolean isAccessible;
        if ((modifiers & ClassFileConstants.AccPrivate) != 0) {
            isAccessible = TypeBinding.equalsEquals(
                    ((ReferenceBinding) owner.erasure()).outermostEnclosingType(), here.outermostEnclosingType());
        } else {
            isAccessible = (modifiers & ClassFileConstants.AccPublic) != 0
                    || CharOperation.equals(owner.getPackage().compoundName, here.getPackage().compoundName)
                    || ((modifiers & ClassFileConstants.AccProtected) != 0
                            && Names.enclosingTypes(scope).stream()
                                    .anyMatch(type -> type.findSuperTypeOriginatingFrom(owner) != null));
        }
        return new Member(
                Bindings.symbolOf(binding),
                nameOf(owner),
                new String(name),
                (modifiers & ClassFileConstants.AccStatic) != 0,
                isAccessible);
    }

    private static String nameOf(ReferenceBinding type) {
        String packageName = new String(type.qualifiedPackageName());
        return type.isLocalType()
                ? ""
                : (packageName.isEmpty() ? "" : packageName + ".")
                        + new String(type.erasure().qualifiedSourceName());
    }
}
