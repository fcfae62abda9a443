package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Asks for fixes.
 *
 * @param range a caret or a selection; it is not needed with an id
 * @param id that of a flag, or of a location of the latest list
 */
public record FixesParams(
        String uri, @Nullable Range range, @Nullable String id) {
    public FixesParams(String uri, Range range) {
        this(uri, range, null);
    }
}
