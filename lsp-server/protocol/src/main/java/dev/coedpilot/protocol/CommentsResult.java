package dev.coedpilot.protocol;

import java.util.List;

/**
 * What became of a file's review comments. A comment and its replies count as one.
 *
 * @param loaded how many are diagnostics now
 * @param skipped for each of the others, a line that names it and the cause
 */
public record CommentsResult(int loaded, List<String> skipped) {}
