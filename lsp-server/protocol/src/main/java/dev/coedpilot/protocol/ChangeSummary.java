package dev.coedpilot.protocol;

import java.util.List;
import org.eclipse.lsp4j.Range;

/**
 * A change of a declaration or a file that is not finished.
 *
 * @param uri with {@code range}, the line on which the user made it. The file may be gone.
 * @param places how many it has broken, with or without a fix
 * @param needs the new parameters for which a call has no value
 */
public record ChangeSummary(String id, String summary, String uri, Range range, int places, List<String> needs) {}
