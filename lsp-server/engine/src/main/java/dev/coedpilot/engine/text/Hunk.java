package dev.coedpilot.engine.text;

/** One run of changed lines: where it was in the old text, and where it is in the new. */
public record Hunk(LineRange before, LineRange after) {}
