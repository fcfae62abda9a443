package dev.coedpilot.syntax.java.ecj;

import java.util.IdentityHashMap;
import java.util.Locale;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.Statement;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemReasons;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.eclipse.jdt.internal.compiler.problem.ProblemReporter;

/** Remembers which calls failed, as the compiler goes on with the closest match as though they had not. */
final class Reporter extends ProblemReporter {
    private final IdentityHashMap<ASTNode, Integer> failed = new IdentityHashMap<>();

    Reporter(CompilerOptions options) {
        super(
                DefaultErrorHandlingPolicies.proceedWithAllProblems(),
                options,
                new DefaultProblemFactory(Locale.ENGLISH));
    }

    @Override
    public void invalidMethod(MessageSend call, MethodBinding method, Scope scope) {
        failed.put(call, method.problemId());
        super.invalidMethod(call, method, scope);
    }

    @Override
    public void invalidConstructor(Statement call, MethodBinding constructor) {
        failed.put(call, constructor.problemId());
        super.invalidConstructor(call, constructor);
    }

    // Missing types are expected, and these three would print to the standard error.

    @Override
    public void missingTypeInMethod(ASTNode call, MethodBinding method) {}

    @Override
    public void missingTypeInConstructor(ASTNode call, MethodBinding constructor) {}

    @Override
    public void missingTypeInLambda(LambdaExpression lambda, MethodBinding method) {}

    boolean hasFailed(ASTNode call) {
        return failed.containsKey(call);
    }

    boolean foundNoOverload(ASTNode call) {
        return failed.getOrDefault(call, ProblemReasons.NoError) == ProblemReasons.NotFound;
    }

    void forget() {
        failed.clear();
    }
}
