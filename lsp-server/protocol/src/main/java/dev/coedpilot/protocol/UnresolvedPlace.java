package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;

/**
 * Lines that a change has broken or matches, and for which no text is safe.
 *
 * @param id that of its location
 */
public record UnresolvedPlace(String id, String uri, Range range, String changeId, String reason) {}
