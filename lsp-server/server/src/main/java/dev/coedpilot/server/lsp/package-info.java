/** The language server. Protocol types end here: the engine gets plain values. */
@NullMarked
package dev.coedpilot.server.lsp;

import org.jspecify.annotations.NullMarked;
