package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Text;

/** A file's whole text before and after a change. */
public record FileChange(String path, Text before, Text after) {}
