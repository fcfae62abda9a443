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
        String reason) {}
