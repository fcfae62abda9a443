package dev.coedpilot.server.session.documents;

import dev.coedpilot.engine.text.Splice;
import java.util.List;

/**
 * What an editor must change in one document.
 *
 * @param splices from the top down, all in the columns and lines of the document as it is
 */
public record DocumentEdit(Document document, List<Splice> splices) {}
