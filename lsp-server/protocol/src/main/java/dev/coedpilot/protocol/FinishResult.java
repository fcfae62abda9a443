package dev.coedpilot.protocol;

import java.util.List;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * The end of a change.
 *
 * @param edit for all of its places that have a safe text
 * @param unresolved the others, with their lines before the edit
 */
public record FinishResult(WorkspaceEdit edit, List<UnresolvedPlace> unresolved) {}
