package dev.coedpilot.engine.syntax;

import java.util.List;

/**
 * A call with a list of arguments.
 *
 * @param node the whole expression
 * @param list inside the brackets
 */
public record Call(Node node, Span list, List<Argument> arguments) {
    public Call {
        arguments = List.copyOf(arguments);
    }

    /**
     * @param span with its keyword or its mark of spreading
     * @param value without them
     * @param keyword empty unless it is passed by one
     */
    public record Argument(Span span, Span value, String keyword, Spread spread) {
        public static Argument positional(Node value) {
            return new Argument(value.span(), value.span(), "", Spread.NONE);
        }
    }

    /** Whether an argument stands for any number of them. */
    public enum Spread {
        NONE,
        POSITIONS,
        KEYWORDS
    }
}
