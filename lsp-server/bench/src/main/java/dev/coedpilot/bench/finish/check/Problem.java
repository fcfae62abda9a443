package dev.coedpilot.bench.finish.check;

/**
 * A compiler's error.
 *
 * @param column from 0, in UTF-16 units
 * @param rule the compiler's code for its kind
 */
public record Problem(Line line, int column, String rule, String message) {
    /** The rule for a variable or import that is not used, where that fails a build. */
    public static final String UNUSED = "unused";
}
