package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.pattern.NeededImport;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/**
 * New lines for a place; none to delete it.
 *
 * @param confidence the chance that exactly this text is wanted there
 * @param imports those that the lines need
 */
public record Option(List<String> lines, double confidence, List<NeededImport> imports) {
    public Option {
        lines = List.copyOf(lines);
        imports = List.copyOf(imports);
    }

    public Option(List<String> lines, double confidence) {
        this(lines, confidence, List.of());
    }

    /** The lines, each ended by {@code \n}. */
    public String text() {
        return new Text(lines).content();
    }
}
