package dev.coedpilot.protocol;

import java.util.List;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * The end of a change.
 *
 * @param edit for all of its places that have a safe text
 * @param unresolved the others, with their lines before the edit
 * @param diff the whole edit for a preview: as in a {@link Fix}, with a line such as {@code @@ loans.py:5} over each hunk
 * @param notes sentences about what the edit leaves out
 */
public record FinishResult(WorkspaceEdit edit, List<UnresolvedPlace> unresolved, String diff, List<String> notes) {}
