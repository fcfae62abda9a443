/** JSON-RPC over a client's streams. */
@NullMarked
package dev.coedpilot.server.lsp.transport;

import org.jspecify.annotations.NullMarked;
