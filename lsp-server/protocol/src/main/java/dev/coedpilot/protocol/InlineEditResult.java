package dev.coedpilot.protocol;

import java.util.List;

/** One edit or none. */
public record InlineEditResult(List<InlineEdit> edits) {}
