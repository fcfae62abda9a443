package dev.coedpilot.engine.generate;

import java.util.List;
import java.util.stream.Collectors;

/**
 * New lines for a place; none to delete it.
 *
 * @param confidence the model's probability for exactly this text
 */
public record Option(List<String> lines, double confidence) {
    public Option {
        lines = List.copyOf(lines);
    }

    /** The lines, each ended by {@code \n}. */
    public String text() {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
