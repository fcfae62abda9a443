package dev.coedpilot.bench.finish.check;

import java.util.List;

/**
 * What a compiler says that a name stands for. Symbols can be compared only within one answer.
 *
 * @param symbols its own, and those that must have the same name, such as the methods that it overrides
 * @param also those that it names too without tying them to the others, as {@code new A()} does a constructor
 */
public record Binding(Line line, int column, List<String> symbols, List<String> also) {
    /** Stands for any symbol that the project does not declare. */
    public static final String LIBRARY = "library";
}
