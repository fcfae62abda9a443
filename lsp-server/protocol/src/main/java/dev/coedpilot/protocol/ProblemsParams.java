package dev.coedpilot.protocol;

import java.util.List;
import org.eclipse.lsp4j.Diagnostic;

/** All that the language's own tools report for a file now. */
public record ProblemsParams(String uri, List<Diagnostic> diagnostics) {}
