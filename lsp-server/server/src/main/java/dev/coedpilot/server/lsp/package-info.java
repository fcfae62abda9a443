/** The language server: its life cycle, and a handler for each message, which only converts to and from a session. */
@NullMarked
package dev.coedpilot.server.lsp;

import org.jspecify.annotations.NullMarked;
