package dev.coedpilot.eclipse.core.model;

import java.util.List;

/**
 * What became of a file's review comments.
 *
 * @param skipped for each one that is not flagged, a line that names it and the cause
 */
public record LoadedComments(int count, List<String> skipped) {}
