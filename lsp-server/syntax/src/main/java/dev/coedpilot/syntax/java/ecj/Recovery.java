package dev.coedpilot.syntax.java.ecj;

import org.eclipse.jdt.internal.compiler.ast.Argument;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.ExpressionContext;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.ExtraCompilerModifiers;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodScope;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeConstants;

/** Resolves the arguments that the compiler leaves alone when it does not know the method that takes them. */
final class Recovery {
    private Recovery() {}

    /** A generic call waits for the type that is expected of it. None will come, so it is taken by itself. */
    static void finish(MessageSend call, BlockScope scope) {
        if (call.expressionContext == ExpressionContext.INVOCATION_CONTEXT
                && call.expectedType == null
                && call.binding != null
                && call.binding.isValidBinding()
                && !call.argumentsHaveErrors
                && call.isPolyExpression()) {
            call.setExpressionContext(ExpressionContext.VANILLA_CONTEXT);
            call.resolveType(scope);
        }
    }

    static boolean isResolved(LambdaExpression lambda) {
        return lambda.binding != null
                && lambda.binding.isValidBinding()
                && (lambda.binding.modifiers & ExtraCompilerModifiers.AccUnresolved) == 0;
    }

    /** Its parameters have the types that they are written with, or else a missing one. */
    static void finish(LambdaExpression lambda, BlockScope around) {
        MethodScope method = around.methodScope();
        ReferenceBinding unknown =
                around.environment().createMissingType(null, new char[][] {"$Unknown".toCharArray()});
        lambda.enclosingScope = around;
        lambda.scope = new MethodScope(around, lambda, method.isStatic, method.lastVisibleFieldID);
        lambda.binding = new MethodBinding(
                ClassFileConstants.AccPrivate,
                TypeConstants.ANONYMOUS_METHOD,
                around.getJavaLangObject(),
                Binding.NO_PARAMETERS,
                Binding.NO_EXCEPTIONS,
                around.enclosingSourceType());
        lambda.descriptor = lambda.binding;
        for (Argument parameter : Bindings.listOf(lambda.arguments)) {
            TypeBinding type = parameter.type == null ? null : parameter.type.resolvedType;
            parameter.bind(lambda.scope, type == null ? unknown : type, /* used= */ false);
        }
        if (lambda.body instanceof Expression expression) {
            expression.resolveType(lambda.scope);
        } else {
            lambda.body.resolve(lambda.scope);
        }
    }
}
