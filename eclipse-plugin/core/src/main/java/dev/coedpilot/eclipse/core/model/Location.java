package dev.coedpilot.eclipse.core.model;

import java.util.List;

/**
 * A place that may need a change, or that a reviewer has commented on.
 *
 * @param span what stands for it in an editor
 * @param previews of its fixes, best first; none unless it is flagged, and a review comment may have none
 * @param goesWith the ids of the other flags that call for the same change
 */
public record Location(
        String id,
        SourceFile file,
        Kind kind,
        LineSpan span,
        double confidence,
        boolean flagged,
        String reason,
        List<Preview> previews,
        List<String> goesWith) {
    public enum Kind {
        REPLACE("This may need a change too. "),
        INSERT_BEFORE("Something may be missing before this line. "),
        INSERT_AFTER("Something may be missing after this line. "),
        /** Its reason says all. */
        REVIEW("");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }

        public String label() {
            return switch (this) {
                case REPLACE -> "replace";
                case INSERT_BEFORE, INSERT_AFTER -> "insert";
                case REVIEW -> "review";
            };
        }
    }

    public String message() {
        return kind.prefix + reason;
    }

    public boolean isComment() {
        return kind == Kind.REVIEW;
    }

    /** One that is not flagged may still get a fix, as those are written on request. */
    public boolean lacksFix() {
        return flagged && previews.isEmpty();
    }
}
