package dev.coedpilot.syntax.java.ecj;

import java.util.function.BiConsumer;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.Annotation;
import org.eclipse.jdt.internal.compiler.ast.ArrayQualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.ArrayTypeReference;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.JavadocArrayQualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocArraySingleTypeReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocFieldReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocMessageSend;
import org.eclipse.jdt.internal.compiler.ast.JavadocQualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.JavadocSingleTypeReference;
import org.eclipse.jdt.internal.compiler.ast.NormalAnnotation;
import org.eclipse.jdt.internal.compiler.ast.ParameterizedQualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.ParameterizedSingleTypeReference;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.QualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.SingleMemberAnnotation;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.ast.SingleTypeReference;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.CompilationUnitScope;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the visitor's many methods, one for each form of a reference and each kind of scope, into a few. The scope is
 * null in code that the compiler did not reach.
 */
abstract class ReferenceVisitor extends ASTVisitor {
    abstract void declared(TypeDeclaration type);

    abstract void type(TypeReference reference, Scope scope);

    abstract void name(SingleNameReference reference, Scope scope);

    abstract void name(QualifiedNameReference reference, Scope scope);

    abstract void field(FieldReference reference, Scope scope);

    abstract void annotation(Annotation annotation);

    abstract void link(JavadocFieldReference link, Scope scope);

    abstract void link(JavadocMessageSend link, Scope scope);

    abstract void link(JavadocAllocationExpression link, Scope scope);

    private static <T> void in(@Nullable Scope scope, T node, BiConsumer<T, Scope> action) {
        if (scope != null) {
            action.accept(node, scope);
        }
    }

    @Override
    public boolean visit(TypeDeclaration type, CompilationUnitScope scope) {
        declared(type);
        return true;
    }

    @Override
    public boolean visit(TypeDeclaration type, ClassScope scope) {
        declared(type);
        return true;
    }

    @Override
    public boolean visit(TypeDeclaration type, BlockScope scope) {
        declared(type);
        return true;
    }

    @Override
    public void endVisit(SingleTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(SingleTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(QualifiedTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(QualifiedTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ArrayTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ArrayTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ArrayQualifiedTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ArrayQualifiedTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ParameterizedSingleTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ParameterizedSingleTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ParameterizedQualifiedTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(ParameterizedQualifiedTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocSingleTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocSingleTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocQualifiedTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocQualifiedTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocArraySingleTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocArraySingleTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocArrayQualifiedTypeReference node, BlockScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(JavadocArrayQualifiedTypeReference node, ClassScope scope) {
        in(scope, node, this::type);
    }

    @Override
    public void endVisit(SingleNameReference node, BlockScope scope) {
        in(scope, node, this::name);
    }

    @Override
    public void endVisit(SingleNameReference node, ClassScope scope) {
        in(scope, node, this::name);
    }

    @Override
    public void endVisit(QualifiedNameReference node, BlockScope scope) {
        in(scope, node, this::name);
    }

    @Override
    public void endVisit(QualifiedNameReference node, ClassScope scope) {
        in(scope, node, this::name);
    }

    @Override
    public void endVisit(FieldReference node, BlockScope scope) {
        in(scope, node, this::field);
    }

    @Override
    public void endVisit(NormalAnnotation node, BlockScope scope) {
        annotation(node);
    }

    @Override
    public void endVisit(NormalAnnotation node, ClassScope scope) {
        annotation(node);
    }

    @Override
    public void endVisit(SingleMemberAnnotation node, BlockScope scope) {
        annotation(node);
    }

    @Override
    public void endVisit(SingleMemberAnnotation node, ClassScope scope) {
        annotation(node);
    }

    @Override
    public void endVisit(JavadocFieldReference node, BlockScope scope) {
        in(scope, node, this::link);
    }

    @Override
    public void endVisit(JavadocFieldReference node, ClassScope scope) {
        in(scope, node, this::link);
    }

    @Override
    public void endVisit(JavadocMessageSend node, BlockScope scope) {
        in(scope, node, this::link);
    }

    @Override
    public void endVisit(JavadocMessageSend node, ClassScope scope) {
        in(scope, node, this::link);
    }

    @Override
    public void endVisit(JavadocAllocationExpression node, BlockScope scope) {
        in(scope, node, this::link);
    }

    @Override
    public void endVisit(JavadocAllocationExpression node, ClassScope scope) {
        in(scope, node, this::link);
    }
}
