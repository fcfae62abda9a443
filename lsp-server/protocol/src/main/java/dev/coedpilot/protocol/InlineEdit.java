package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;

/** Text to put in place of a range, and the command to run afterwards. */
public record InlineEdit(String text, Range range, VersionedTextDocumentIdentifier textDocument, Command command) {}
