package dev.coedpilot.engine.syntax;

import java.util.List;
import java.util.Optional;

/**
 * What the names of one language mean in one {@link Codebase}. It never guesses: what it cannot settle, it says is
 * unsettled. The code may be half changed, and its libraries are not there.
 */
public interface Resolver {
    /** @param declaration one from this codebase's files */
    Usages usages(Declaration declaration);

    /** What a name stands for, through imports and aliases; empty if that is in a library, or not settled. */
    Optional<Declaration> declarationOf(SourceFile file, Node name);

    /**
     * Whether the token at a span surely stands for nothing: no scope, import, library or dynamic feature could supply
     * it. Where overloads are resolved, that includes a call that fits none.
     */
    boolean isDangling(SourceFile file, Span name);

    /**
     * The variables, parameters and fields that code at an offset can read by their plain names and that surely have a
     * value there, innermost first and without those that are hidden.
     */
    List<Value> valuesAt(SourceFile file, int offset);

    /**
     * @param code how to read it, such as {@code port} or {@code self.port}
     * @param type as a parameter of its type would be written; empty if that is not evident
     */
    record Value(String name, String code, String type) {}
}
