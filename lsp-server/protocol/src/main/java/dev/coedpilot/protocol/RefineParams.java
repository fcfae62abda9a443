package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Range;

/**
 * A review comment to carry out.
 *
 * @param range a caret or a selection, which stands for the lines that it touches
 * @param comment in Markdown
 */
public record RefineParams(String uri, Range range, String comment) {}
