package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;

/** @param range a caret or a selection */
public record FixesParams(String uri, Range range) {}
