package dev.coedpilot.engine.syntax;

import java.util.List;

/**
 * How something is called.
 *
 * @param list where the parameters stand: inside the brackets, and after a receiver such as {@code self}. Without
 *     brackets, as in {@code x => x}, it is the one parameter.
 * @param parameters without the receiver
 * @param results the types that it is declared to return; empty if none is written, or it returns nothing
 */
public record Signature(Span list, List<Parameter> parameters, List<String> results, boolean isAsync) {
    public Signature {
        parameters = List.copyOf(parameters);
        results = List.copyOf(results);
    }
}
