package dev.coedpilot.syntax.java.ecj;

import java.util.List;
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
import org.eclipse.jdt.internal.compiler.lookup.TypeVariableBinding;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Resolves the arguments that the compiler leaves alone when it does not know the method that takes them. */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private Recovery() {}

    /** A generic call waits for the type that is expected of it. None will come, so it is taken by itself. */
    static void finish(MessageSend call, BlockScope scope) {
        if (call.expressionContext == ExpressionContext.INVOCATION_CONTEXT
                && call.expectedType == null
                && call.binding != null
                && call.binding.isValidBinding()
                && !call.argumentsHaveErrors
                && call.isPolyExpression()
                && Bindings.listOf(call.arguments).stream()
                        .noneMatch(each -> each instanceof LambdaExpression lambda && isResolved(lambda))) {
            call.setExpressionContext(ExpressionContext.VANILLA_CONTEXT);
            attempt(() -> call.resolveType(scope));
        }
    }

    /** The compiler does not expect a second try, and a failure in one should not cost the rest of the file. */
    private static void attempt(Runnable resolving) {
        try {
            resolving.run();
        } catch (RuntimeException e) {
            LOG.debug("Cannot resolve an argument of an unknown method", e);
        }
    }

    static boolean isResolved(LambdaExpression lambda) {
        return lambda.binding != null
                && lambda.binding.isValidBinding()
                && (lambda.binding.modifiers & ExtraCompilerModifiers.AccUnresolved) == 0;
    }

    /** Its parameters have the types that they are written with, or those of the method that it implements if that is known. */
    static void finish(LambdaExpression lambda, @Nullable MethodBinding implemented, BlockScope around) {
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
        List<Argument> parameters = Bindings.listOf(lambda.arguments);
        for (int index = 0; index < parameters.size(); index++) {
            Argument parameter = parameters.get(index);
            TypeBinding type = parameter.type == null ? null : parameter.type.resolvedType;
            if (type == null
                    && implemented != null
                    && implemented.parameters.length == parameters.size()
                    && !(implemented.parameters[index] instanceof TypeVariableBinding variable
                            && variable.declaringElement instanceof MethodBinding)) {
                type = implemented.parameters[index];
            }
            parameter.bind(lambda.scope, type == null ? unknown : type, /* used= */ false);
        }
        if (lambda.body instanceof Expression expression) {
            attempt(() -> expression.resolveType(lambda.scope));
        } else {
            attempt(() -> lambda.body.resolve(lambda.scope));
        }
    }
}
