package dev.coedpilot.protocol;

import java.util.List;

/**
 * The unfinished changes.
 *
 * @param notes sentences about what could not be followed, or is never changed
 */
public record ChangesResult(List<ChangeSummary> changes, List<String> notes) {}
