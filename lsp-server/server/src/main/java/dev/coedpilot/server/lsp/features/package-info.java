/** Shows flags, locations, fixes and prior edits to the client. */
@NullMarked
package dev.coedpilot.server.lsp.features;

import org.jspecify.annotations.NullMarked;
