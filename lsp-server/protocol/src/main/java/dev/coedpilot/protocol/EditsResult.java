package dev.coedpilot.protocol;

import java.util.List;

/** Latest first. */
public record EditsResult(List<PriorEdit> edits) {}
