package dev.coedpilot.protocol;

import com.google.gson.annotations.JsonAdapter;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * A place that may need a change.
 *
 * @param version null for a file that is not open
 * @param range whole lines; for an insertion it is empty, at the start of the line that the new text goes before
 * @param kind {@code insert} or {@code replace}
 * @param certainty {@code known} or {@code guessed}
 * @param changeId that of the {@link ChangeSummary} that has broken a known place, or that a guess is a match of;
 *     null for other guesses
 */
@JsonAdapter(KeepNulls.class)
public record EditLocation(
        String id,
        String uri,
        @Nullable Integer version,
        Range range,
        String kind,
        double confidence,
        boolean flagged,
        String reason,
        String certainty,
        @Nullable String changeId) {

    /** A guess. */
    public EditLocation(
            String id,
            String uri,
            @Nullable Integer version,
            Range range,
            String kind,
            double confidence,
            boolean flagged,
            String reason) {
        this(id, uri, version, range, kind, confidence, flagged, reason, "guessed", null);
    }
}
