package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/**
 * New lines for a place; none to delete it.
 *
 * @param confidence the chance that exactly this text is wanted there
 * @param imports those that the lines need
 * @param mayNotBuild whether it changes a declaration that other code relies on, repeats an edit on other types, or could not be checked
 */
public record Option(List<String> lines, double confidence, List<NeededImport> imports, boolean mayNotBuild) {
    /** From this confidence a text may be written without being shown first. */
    public static final double SURE = 0.8;

    public Option {
        lines = List.copyOf(lines);
        imports = List.copyOf(imports);
    }

    public Option(List<String> lines, double confidence, List<NeededImport> imports) {
        this(lines, confidence, imports, /* mayNotBuild= */ false);
    }

    public Option(List<String> lines, double confidence) {
        this(lines, confidence, List.of());
    }

    public Option withConfidence(double other) {
        return new Option(lines, other, imports, mayNotBuild);
    }

    public boolean isSure() {
        return confidence >= SURE && !mayNotBuild;
    }

    /** The lines, each ended by {@code \n}. */
    public String text() {
        return new Text(lines).content();
    }
}
