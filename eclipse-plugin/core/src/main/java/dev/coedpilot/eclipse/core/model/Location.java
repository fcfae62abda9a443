package dev.coedpilot.eclipse.core.model;

import java.util.List;

/**
 * A place that may need a change.
 *
 * @param span what stands for it in an editor
 * @param previews of its fixes, best first; none unless it is flagged
 * @param goesWith the ids of the other flags that call for the same change
 */
public record Location(
        String id,
        SourceFile file,
        Kind kind,
        Span span,
        double confidence,
        boolean flagged,
        String reason,
        List<Preview> previews,
        List<String> goesWith) {
    public enum Kind {
        REPLACE("This may need a change too."),
        INSERT_BEFORE("Something may be missing before this line."),
        INSERT_AFTER("Something may be missing after this line.");

        private final String sentence;

        Kind(String sentence) {
            this.sentence = sentence;
        }

        public String label() {
            return this == REPLACE ? "replace" : "insert";
        }
    }

    public String message() {
        return kind.sentence + " " + reason;
    }
}
