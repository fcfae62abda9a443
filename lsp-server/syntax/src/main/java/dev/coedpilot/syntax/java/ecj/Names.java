package dev.coedpilot.syntax.java.ecj;

import static dev.coedpilot.syntax.java.ecj.Bindings.listOf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.PackageBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemFieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeConstants;
import org.eclipse.jdt.internal.compiler.lookup.VariableBinding;
import org.jspecify.annotations.Nullable;

/** Looks up names in one file, and tells those that stand for nothing from those that a missing library may supply. */
final class Names {
    private final CompilationUnitDeclaration unit;
    private final TypeIndex index;

    /** What a name can be where it stands. */
    enum Space {
        TYPE,
        VARIABLE,
        METHOD
    }

    /** A part of a dotted name. It has no binding if it is not found. */
    record Step(@Nullable Binding binding, Meaning meaning) {
        static Step of(Binding binding) {
            return new Step(binding, Meaning.of(Bindings.symbolOf(binding)));
        }

        @Nullable
        TypeBinding type() {
            return binding instanceof VariableBinding variable
                    ? variable.type
                    : binding instanceof TypeBinding type ? type : null;
        }
    }

    Names(CompilationUnitDeclaration unit, TypeIndex index) {
        this.unit = unit;
        this.index = index;
    }

    /** The first name of an expression or type, from what the compiler bound it to. */
    Step first(@Nullable Binding bound, char[] name, Space space, Scope scope) {
        Binding binding = bound instanceof ProblemFieldBinding problem ? problem.closestMatch : bound;
        if (binding instanceof TypeBinding type) {
            TypeBinding leaf = type.leafComponentType();
            binding = leaf.isValidBinding() ? leaf : leaf.closestMatch();
        }
        boolean isFound = binding instanceof TypeBinding type
                ? type.isTypeVariable() || !Bindings.isMissing(type)
                : binding != null && binding.isValidBinding();
        return binding != null && isFound ? Step.of(binding) : new Step(null, unbound(name, space, scope));
    }

    Step typeOrPackage(char[] name, Space space, Scope scope) {
        return first(scope.getTypeOrPackage(new char[][] {name}), name, space, scope);
    }

    /** Each part of a dotted name. Without a first step it starts with a package, as an import does. */
    List<Step> walk(@Nullable Step first, char[][] name, Space space, Scope scope) {
        List<Step> steps = new ArrayList<>();
        Step step = first != null
                ? first
                : new Step(scope.environment().createPackage(new char[][] {name[0]}), Meaning.LIBRARY);
        if (name.length > 1 && isAbsentPackage(step, name[0], space)) {
            step = new Step(null, Meaning.LIBRARY);
        }
        steps.add(step);
        for (int part = 1; part < name.length; part++) {
            if (step.binding() instanceof PackageBinding || isAbsentPackage(step, name[part - 1], space)) {
                step = inPackage(Arrays.copyOf(name, part + 1), scope);
            } else if (step.binding() == null && step.meaning().equals(Meaning.LIBRARY) && space == Space.TYPE) {
                step = new Step(null, Meaning.LIBRARY);
            } else {
                step = member(step.type(), name[part], space, scope);
            }
            steps.add(step);
        }
        return steps;
    }

    private static boolean isAbsentPackage(Step step, char[] name, Space space) {
        return step.binding() == null && space == Space.TYPE && Character.isLowerCase(name[0]);
    }

    private Step inPackage(char[][] name, Scope scope) {
        Binding found = unit.scope.getImport(name, /* onDemand= */ true, ClassFileConstants.AccDefault);
        if (found instanceof PackageBinding && found.isValidBinding()) {
            return Step.of(found);
        }
        ReferenceBinding type = scope.environment().getType(name);
        if (type != null && !Bindings.isMissing(type)) {
            return Step.of(type);
        }
        return new Step(null, index.isOwn(Bindings.qualifierOf(name)) ? Meaning.MISSING : Meaning.LIBRARY);
    }

    /** A field or member type, even one that is not visible. */
    Step member(@Nullable TypeBinding owner, char[] name, Space space, Scope scope) {
        if (owner != null && owner.isArrayType()) {
            return new Step(null, CharOperation.equals(name, TypeConstants.LENGTH) ? Meaning.LIBRARY : Meaning.MISSING);
        }
        if (!(owner instanceof ReferenceBinding type) || Bindings.isMissing(type)) {
            return new Step(null, Meaning.UNKNOWN);
        }
        List<ReferenceBinding> hierarchy = Bindings.hierarchyOf(type);
        Stream<Binding> fields =
                space == Space.TYPE ? Stream.empty() : hierarchy.stream().map(each -> each.getField(name, true));
        return Stream.concat(fields, hierarchy.stream().map(each -> each.getMemberType(name)))
                .filter(Objects::nonNull)
                .findFirst()
                .map(Step::of)
                .orElseGet(() -> new Step(null, absentFrom(type)));
    }

    Meaning absentFrom(ReferenceBinding type) {
        return isClosed(type) ? Meaning.MISSING : Meaning.LIBRARY;
    }

    /** Whether it has no members but those that we see. */
    boolean isClosed(ReferenceBinding type) {
        return Bindings.isComplete(type) && Bindings.hierarchyOf(type).stream().noneMatch(Names::usesLombok);
    }

    /** Lombok adds members while a class is compiled. */
    static boolean usesLombok(ReferenceBinding type) {
        return Bindings.scopeOf(type).stream()
                .flatMap(scope -> Stream.concat(
                        listOf(scope.referenceCompilationUnit().imports).stream()
                                .map(each -> each.tokens),
                        listOf(scope.referenceContext.annotations).stream().map(each -> each.type.getTypeName())))
                .anyMatch(name -> new String(name[0]).equals("lombok"));
    }

    /** A simple name that the compiler did not find. */
    Meaning unbound(char[] name, Space space, Scope scope) {
        boolean mayBeType = space == Space.TYPE || (space == Space.VARIABLE && !Character.isLowerCase(name[0]));
        // By convention, what a star brings from a library is a method or a constant.
        boolean mayBeStatic = space == Space.METHOD
                || (space == Space.VARIABLE && new String(name).chars().noneMatch(Character::isLowerCase));
        List<ImportReference> named = listOf(unit.imports).stream()
                .filter(each -> !Bindings.isOnDemand(each) && CharOperation.equals(each.getSimpleName(), name))
                .toList();
        boolean isSupplied = named.stream()
                        .anyMatch(each -> !imported(each).isDangling()
                                && imported(each).symbols().stream().allMatch(Symbol.LIBRARY::equals))
                || (named.isEmpty()
                        && listOf(unit.imports).stream()
                                .anyMatch(each -> Bindings.isOnDemand(each)
                                        && (each.isStatic() ? mayBeStatic : mayBeType)
                                        && isOfLibrary(each)))
                || enclosingTypes(scope).stream()
                        .anyMatch(type ->
                                space == Space.TYPE ? !Bindings.isComplete(type) && named.isEmpty() : !isClosed(type));
        return isSupplied ? Meaning.LIBRARY : Meaning.MISSING;
    }

    private boolean isOfLibrary(ImportReference star) {
        Step last = steps(star).get(star.tokens.length - 1);
        return last.binding() instanceof ReferenceBinding type
                ? !isClosed(type)
                : last.binding() == null && !last.meaning().isDangling();
    }

    List<Step> steps(ImportReference reference) {
        return walk(null, reference.tokens, Space.TYPE, unit.scope);
    }

    /** All that an import's last name brings. */
    Meaning imported(ImportReference reference) {
        List<Step> steps = steps(reference);
        int last = steps.size() - 1;
        if (!reference.isStatic() || Bindings.isOnDemand(reference) || last == 0) {
            return steps.get(last).meaning();
        }
        if (!(steps.get(last - 1).binding() instanceof ReferenceBinding owner)) {
            return steps.get(last - 1).meaning().isDangling() ? Meaning.UNKNOWN : Meaning.LIBRARY;
        }
        char[] name = reference.getSimpleName();
        Set<Symbol> symbols = Stream.<Binding>concat(
                        Stream.of(Space.TYPE, Space.VARIABLE)
                                .map(space ->
                                        member(owner, name, space, unit.scope).binding())
                                .filter(Objects::nonNull)
                                .filter(each -> !(each instanceof FieldBinding field) || field.isStatic()),
                        Overloads.methodsOf(owner, name).stream().filter(MethodBinding::isStatic))
                .map(Bindings::symbolOf)
                .collect(Collectors.toSet());
        return symbols.isEmpty() ? absentFrom(owner) : new Meaning(Meaning.Status.SETTLED, symbols);
    }

    /** Those of the innermost type that has any of that name, or else those that are imported. */
    List<MethodBinding> methodsInScope(char[] name, Scope scope) {
        for (ReferenceBinding type : enclosingTypes(scope)) {
            List<MethodBinding> methods = Overloads.methodsOf(type, name);
            if (!methods.isEmpty()) {
                return methods;
            }
        }
        List<MethodBinding> imported = new ArrayList<>();
        for (ImportReference each : listOf(unit.imports)) {
            boolean isStar = Bindings.isOnDemand(each);
            if (each.isStatic()
                    && each.tokens.length > 1
                    && (isStar || CharOperation.equals(each.getSimpleName(), name))
                    && steps(each).get(each.tokens.length - (isStar ? 1 : 2)).binding()
                            instanceof ReferenceBinding owner) {
                Overloads.methodsOf(owner, name).stream()
                        .filter(method -> method.isStatic() && !imported.contains(method))
                        .forEach(imported::add);
            }
        }
        return imported;
    }

    /** From the innermost. */
    static List<ReferenceBinding> enclosingTypes(Scope scope) {
        List<ReferenceBinding> types = new ArrayList<>();
        for (Scope each = scope; each != null; each = each.parent) {
            if (each instanceof ClassScope type && type.referenceContext.binding != null) {
                types.add(type.referenceContext.binding);
            }
        }
        return types;
    }
}
