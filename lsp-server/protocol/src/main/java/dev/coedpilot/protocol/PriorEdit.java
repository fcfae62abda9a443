package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * An edit that predictions follow up.
 *
 * @param range where its new lines are now
 * @param places the number of hunks of a refactoring, whose first is shown; otherwise null
 */
public record PriorEdit(
        String id,
        String uri,
        Range range,
        String before,
        String after,
        @Nullable Integer places) {}
