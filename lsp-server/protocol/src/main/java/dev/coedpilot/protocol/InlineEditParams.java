package dev.coedpilot.protocol;

import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/** Asks for the next edit in one document. */
public record InlineEditParams(
        VersionedTextDocumentIdentifier textDocument,
        @Nullable Position position) {}
