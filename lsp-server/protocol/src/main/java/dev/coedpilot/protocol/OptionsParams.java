package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Asks for options.
 *
 * @param range as that of an {@link EditLocation}
 * @param count from 1 to 10; 3 if null
 */
public record OptionsParams(
        String uri, Range range, @Nullable Integer count) {}
