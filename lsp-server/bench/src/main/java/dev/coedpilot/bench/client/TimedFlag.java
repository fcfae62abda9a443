package dev.coedpilot.bench.client;

import java.nio.file.Path;
import org.eclipse.lsp4j.Diagnostic;

/** A flag, and the {@link System#nanoTime} at which it first came. */
public record TimedFlag(Path file, Diagnostic flag, long time) {}
