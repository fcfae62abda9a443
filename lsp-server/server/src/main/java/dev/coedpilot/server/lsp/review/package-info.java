/** The requests about review comments. */
@NullMarked
package dev.coedpilot.server.lsp.review;

import org.jspecify.annotations.NullMarked;
