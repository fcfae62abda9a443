package dev.coedpilot.syntax.java.ecj;

import static dev.coedpilot.syntax.java.ecj.Bindings.listOf;
import static dev.coedpilot.syntax.java.ecj.Bindings.startOf;

import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.java.ecj.Names.Space;
import dev.coedpilot.syntax.java.ecj.Names.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.Annotation;
import org.eclipse.jdt.internal.compiler.ast.CaseStatement;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ConstructorDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.JavadocFieldReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocImplicitTypeReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocMessageSend;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.MemberValuePair;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.QualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.ast.SingleMemberAnnotation;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Copies what each name of a resolved file means into an {@link Analysis}. */
final class Collector extends ReferenceVisitor {
    private final Analysis analysis = Analysis.empty();
    private final List<SourceTypeBinding> types = new ArrayList<>();
    private final Deque<MessageSend> openCalls = new ArrayDeque<>();
    private final String content;
    private final Names names;
    private final Calls calls;

    Collector(String content, Names names, Reporter reporter) {
        this.content = content;
        this.names = names;
        calls = new Calls(names, reporter);
    }

    Analysis analysis() {
        return analysis;
    }

    /** With the local and anonymous ones, each after those around it. */
    List<SourceTypeBinding> types() {
        return types;
    }

    void collect(CompilationUnitDeclaration unit) {
        for (CategorizedProblem problem : listOf(unit.compilationResult.getErrors())) {
            if (problem.getSourceStart() >= 0
                    && problem.getSourceEnd() >= problem.getSourceStart()
                    && !isAboutMissingType(problem.getID())) {
                analysis.problems()
                        .add(new Analysis.Problem(
                                new Span(problem.getSourceStart(), problem.getSourceEnd() + 1),
                                problem.getID(),
                                problem.getMessage()));
            }
        }
        for (ImportReference each : listOf(unit.imports)) {
            put(each.sourcePositions, names.steps(each));
            analysis.names().put(startOf(each.sourcePositions[each.tokens.length - 1]), names.imported(each));
        }
        unit.traverse(this, unit.scope, /* skipOnError= */ false);
        // The bodies take most of the memory, and nothing asks about them again.
        types.forEach(type -> listOf(type.scope.referenceContext.methods).forEach(method -> method.statements = null));
    }

    private static boolean isAboutMissingType(int id) {
        return id == IProblem.UndefinedType || id == IProblem.UndefinedName || id == IProblem.IsClassPathCorrect;
    }

    private void put(long[] positions, List<Step> steps) {
        for (int part = 0; part < steps.size(); part++) {
            analysis.names().put(startOf(positions[part]), steps.get(part).meaning());
        }
    }

    @Override
    void declared(TypeDeclaration type) {
        if (type.binding != null && type.scope != null) {
            types.add(type.binding);
        }
    }

    @Override
    void type(TypeReference reference, Scope scope) {
        char[][] name = reference.getTypeName();
        if (reference instanceof QualifiedTypeReference qualified) {
            put(
                    qualified.sourcePositions,
                    names.walk(names.typeOrPackage(name[0], Space.TYPE, scope), name, Space.TYPE, scope));
        } else if (!reference.isBaseTypeReference()
                && content.startsWith(new String(name[0]), reference.sourceStart)
                && !reference.isTypeNameVar(scope)) {
            Step step = reference.resolvedType == null
                    ? names.typeOrPackage(name[0], Space.TYPE, scope)
                    : names.first(reference.resolvedType, name[0], Space.TYPE, scope);
            analysis.names().put(reference.sourceStart, step.meaning());
        }
    }

    @Override
    void name(SingleNameReference reference, Scope scope) {
        // Brackets around a name count as its own, and the names in a record's implicit constructor have no place.
        int start = content.indexOf(new String(reference.token), reference.sourceStart);
        if (reference.binding != null && start >= 0 && start + reference.token.length - 1 <= reference.sourceEnd) {
            analysis.names()
                    .put(
                            start,
                            names.first(reference.binding, reference.token, Space.VARIABLE, scope)
                                    .meaning());
        }
    }

    @Override
    void name(QualifiedNameReference reference, Scope scope) {
        if (reference.binding == null) {
            return;
        }
        char[] head = reference.tokens[0];
        boolean isVariable = reference.binding instanceof LocalVariableBinding
                || (reference.binding instanceof FieldBinding field
                        && reference.indexOfFirstFieldBinding <= 1
                        && CharOperation.equals(field.name, head));
        Step first = isVariable
                ? names.first(reference.binding, head, Space.VARIABLE, scope)
                : names.typeOrPackage(head, Space.VARIABLE, scope);
        List<Step> steps = names.walk(first, reference.tokens, Space.VARIABLE, scope);
        put(reference.sourcePositions, steps);
        calls.recover(reference, steps.get(steps.size() - 1).type());
    }

    @Override
    void field(FieldReference reference, Scope scope) {
        Step step = reference.binding != null && reference.binding.isValidBinding()
                ? Step.of(reference.binding)
                : names.member(calls.typeOf(reference.receiver), reference.token, Space.VARIABLE, scope);
        analysis.names().put(startOf(reference.nameSourcePosition), step.meaning());
        calls.recover(reference, step.type());
    }

    @Override
    public void endVisit(CaseStatement label, BlockScope scope) {
        // A constant of an enum that is not known was looked up among the variables.
        listOf(label.constantExpressions).stream()
                .filter(each -> each instanceof SingleNameReference
                        && analysis.nameAt(each.sourceStart).isDangling())
                .filter(each -> label.swich == null
                        || label.swich.expression.resolvedType == null
                        || Bindings.isMissing(label.swich.expression.resolvedType))
                .forEach(each -> analysis.names().remove(each.sourceStart));
    }

    @Override
    public boolean visit(MessageSend call, BlockScope scope) {
        openCalls.push(call);
        if (scope != null) {
            Recovery.finish(call, scope);
        }
        return true;
    }

    @Override
    public void endVisit(MessageSend call, BlockScope scope) {
        openCalls.pop();
        if (scope != null && call.constant != null) {
            analysis.names().put(startOf(call.nameSourcePosition), calls.method(call, scope));
        }
    }

    @Override
    public boolean visit(LambdaExpression lambda, BlockScope scope) {
        MethodBinding method = lambda.descriptor;
        if (scope != null && !Recovery.isResolved(lambda)) {
            if (method == null && !openCalls.isEmpty()) {
                method = calls.implementedBy(lambda, openCalls.element(), scope).orElse(null);
            }
            Recovery.finish(lambda, method, lambda.enclosingScope == null ? scope : lambda.enclosingScope);
        }
        implemented(method, lambda.arrowPosition() - 1, listOf(lambda.arguments).size());
        return true;
    }

    @Override
    public void endVisit(ReferenceExpression reference, BlockScope scope) {
        Meaning meaning = calls.reference(reference);
        (reference.isConstructorReference() ? analysis.constructors() : analysis.names())
                .put(reference.nameSourceStart, meaning);
        int count = reference.descriptor == null || meaning.isDangling()
                ? -1
                : listOf(reference.descriptor.parameters).size();
        implemented(reference.descriptor, content.lastIndexOf("::", reference.nameSourceStart), count);
    }

    private void implemented(@Nullable MethodBinding method, int offset, int parameterCount) {
        if (method != null && method.isValidBinding()) {
            analysis.functions()
                    .put(
                            offset,
                            Overloads.among(
                                    method.parameters.length == parameterCount
                                            ? Meaning.Status.SETTLED
                                            : Meaning.Status.DANGLING,
                                    List.of(method)));
        }
    }

    @Override
    public void endVisit(AllocationExpression call, BlockScope scope) {
        created(call, call.binding, scope);
    }

    @Override
    public void endVisit(QualifiedAllocationExpression call, BlockScope scope) {
        MethodBinding bound = call.anonymousType == null
                ? call.binding
                : listOf(call.anonymousType.methods).stream()
                        .flatMap(method -> method instanceof ConstructorDeclaration constructor
                                ? Stream.ofNullable(constructor.constructorCall)
                                : Stream.empty())
                        .findFirst()
                        .map(inherited -> inherited.binding)
                        .orElse(null);
        created(call, bound, scope);
    }

    private void created(AllocationExpression call, @Nullable MethodBinding bound, @Nullable BlockScope scope) {
        if (scope == null || (call.type == null && call.enumConstant == null)) {
            return;
        }
        TypeBinding type = call.type == null ? scope.enclosingSourceType() : call.type.resolvedType;
        int offset = call.type == null ? call.enumConstant.sourceStart : lastNameOf(call.type);
        analysis.constructors().put(offset, calls.constructor(call, bound, type, listOf(call.arguments), scope));
        calls.recover(call, type);
    }

    private static int lastNameOf(TypeReference type) {
        return type instanceof QualifiedTypeReference qualified
                ? startOf(qualified.sourcePositions[qualified.tokens.length - 1])
                : type.sourceStart;
    }

    @Override
    public void endVisit(ExplicitConstructorCall call, BlockScope scope) {
        SourceTypeBinding type = scope == null ? null : scope.enclosingSourceType();
        if (type == null || type.isAnonymousType()) {
            return;
        }
        int offset = call.isImplicitSuper()
                ? ((AbstractMethodDeclaration) scope.methodScope().referenceContext).sourceStart
                : content.indexOf(
                        call.isSuperAccess() ? "super" : "this",
                        call.qualification == null ? call.sourceStart : call.qualification.sourceEnd);
        analysis.constructors()
                .put(
                        offset,
                        calls.constructor(
                                call,
                                call.binding,
                                call.isSuperAccess() ? type.superclass() : type,
                                listOf(call.arguments),
                                scope));
    }

    @Override
    void annotation(Annotation annotation) {
        if (!(annotation.resolvedType instanceof ReferenceBinding type)) {
            return;
        }
        for (MemberValuePair pair : annotation.memberValuePairs()) {
            Meaning meaning = Bindings.isMissing(type)
                    ? Meaning.LIBRARY
                    : listOf(type.getMethods(pair.name)).stream()
                            .findFirst()
                            .map(element -> Step.of(element).meaning())
                            .orElse(Meaning.MISSING);
            if (annotation instanceof SingleMemberAnnotation) {
                analysis.shorthands().put(content.indexOf('(', annotation.type.sourceEnd), meaning);
            } else {
                analysis.names().put(pair.sourceStart, meaning);
            }
        }
    }

    @Override
    void link(JavadocFieldReference link, Scope scope) {
        int offset = startOf(link.nameSourcePosition);
        ownersOf(link.receiver, scope).stream()
                .map(type ->
                        names.member(type, link.token, Space.VARIABLE, scope).binding())
                .filter(FieldBinding.class::isInstance)
                .findFirst()
                .ifPresentOrElse(
                        field -> analysis.names().put(offset, Step.of(field).meaning()),
                        () -> linkToMethod(link.receiver, link.token, offset, null, scope));
    }

    @Override
    void link(JavadocMessageSend link, Scope scope) {
        linkToMethod(link.receiver, link.selector, startOf(link.nameSourcePosition), listOf(link.arguments), scope);
    }

    @Override
    void link(JavadocAllocationExpression link, Scope scope) {
        if (link.type != null && link.type.resolvedType instanceof ReferenceBinding type) {
            linkToConstructor(
                    type,
                    content.indexOf(new String(type.sourceName()), Math.max(link.memberStart, link.type.sourceEnd)),
                    listOf(link.arguments));
        }
    }

    private void linkToMethod(
            @Nullable Expression receiver,
            char[] name,
            int offset,
            @Nullable List<Expression> parameters,
            Scope scope) {
        for (ReferenceBinding type : ownersOf(receiver, scope)) {
            List<MethodBinding> methods = Overloads.methodsOf(type, name);
            if (!methods.isEmpty()) {
                analysis.names().put(offset, Calls.link(methods, parameters));
                return;
            }
            if (CharOperation.equals(name, type.sourceName())) {
                linkToConstructor(type, offset, parameters);
                return;
            }
            analysis.names().put(offset, names.absentFrom(type));
        }
    }

    private void linkToConstructor(ReferenceBinding type, int offset, @Nullable List<Expression> parameters) {
        if (!Bindings.isMissing(type)) {
            analysis.names().put(offset, Step.of(type).meaning());
            analysis.constructors()
                    .put(offset, Calls.link(Overloads.constructorsOf((ReferenceBinding) type.erasure()), parameters));
        }
    }

    private static List<ReferenceBinding> ownersOf(@Nullable Expression receiver, Scope scope) {
        if (receiver == null || receiver instanceof JavadocImplicitTypeReference) {
            return Names.enclosingTypes(scope);
        }
        return receiver.resolvedType instanceof ReferenceBinding type ? List.of(type) : List.of();
    }
}
