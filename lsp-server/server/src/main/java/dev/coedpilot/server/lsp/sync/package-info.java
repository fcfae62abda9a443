/** Passes the client's documents, folders and settings on to the session. */
@NullMarked
package dev.coedpilot.server.lsp.sync;

import org.jspecify.annotations.NullMarked;
