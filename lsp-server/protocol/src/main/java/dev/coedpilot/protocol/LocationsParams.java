package dev.coedpilot.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for locations.
 *
 * @param description what the user is doing, for this request only
 * @param uris the only files to search
 */
public record LocationsParams(
        @Nullable String description,
        @Nullable Integer limit,
        @Nullable List<String> uris) {}
