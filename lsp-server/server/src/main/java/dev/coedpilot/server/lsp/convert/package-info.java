/** Conversions between LSP's types and the session's. */
@NullMarked
package dev.coedpilot.server.lsp.convert;

import org.jspecify.annotations.NullMarked;
