package dev.coedpilot.protocol;

import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * An option that is ready to preview and apply.
 *
 * @param diff the lines that go and come, each after {@code -} or {@code +}, and those between them after a space
 */
public record Fix(String title, double confidence, String diff, WorkspaceEdit edit) {}
