package dev.coedpilot.protocol;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the edit that finishes a change.
 *
 * @param values the code that calls pass for new parameters, by their names
 */
public record FinishParams(String id, @Nullable Map<String, String> values) {}
