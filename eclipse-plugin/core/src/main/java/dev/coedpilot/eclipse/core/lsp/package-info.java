/** The conversation with the server, and the only package that knows LSP4J. */
@NullMarked
package dev.coedpilot.eclipse.core.lsp;

import org.jspecify.annotations.NullMarked;
