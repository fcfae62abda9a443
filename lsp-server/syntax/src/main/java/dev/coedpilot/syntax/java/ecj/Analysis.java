package dev.coedpilot.syntax.java.ecj;

import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jdt.core.compiler.IProblem;

/**
 * What the compiler found in one file. The keys are where tokens start.
 *
 * @param names those that it did not reach are absent
 * @param constructors the one that is called at a token. A call of {@code super()} that is not written is at the name of
 *     its constructor or class.
 * @param functions the method that a lambda or method reference implements, at its {@code ->} or {@code ::}
 * @param shorthands the element {@code value} where an annotation leaves out its name, at the opening bracket
 */
public record Analysis(
        Map<Integer, Meaning> names,
        Map<Integer, Meaning> constructors,
        Map<Integer, Meaning> functions,
        Map<Integer, Meaning> shorthands,
        List<Problem> problems) {
    /** An error that is not about a missing type. */
    public record Problem(Span span, int id, String message) {
        /** Whether it says that a class does not implement a method of that name. */
        public boolean isLackOf(String method) {
            return (id == IProblem.AbstractMethodMustBeImplemented
                            || id == IProblem.EnumAbstractMethodMustBeImplemented
                            || id == IProblem.EnumConstantMustImplementAbstractMethod)
                    && (message.contains("." + method + "(") || message.contains(" " + method + "("));
        }
    }

    static Analysis empty() {
        return new Analysis(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>(), new ArrayList<>());
    }

    public Meaning nameAt(int offset) {
        return names.getOrDefault(offset, Meaning.UNKNOWN);
    }
}
