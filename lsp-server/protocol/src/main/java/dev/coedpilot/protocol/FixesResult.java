package dev.coedpilot.protocol;

import java.util.List;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * The fixes for some whole lines, best first.
 *
 * @param id null, as is the reason, unless the lines are a location
 */
public record FixesResult(
        @Nullable String id, Range range, @Nullable String reason, List<Fix> fixes) {}
