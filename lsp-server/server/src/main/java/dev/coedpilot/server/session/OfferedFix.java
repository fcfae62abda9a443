package dev.coedpilot.server.session;

import dev.coedpilot.server.session.documents.DocumentEdit;
import java.util.List;

/** A fix as an editor gets it, to preview and to apply whole. */
public record OfferedFix(String title, double confidence, String diff, List<DocumentEdit> edits) {}
