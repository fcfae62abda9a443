/** The {@code coedpilot/*} messages, for LSP4J. {@code docs/protocol.md} describes them. */
@NullMarked
package dev.coedpilot.protocol;

import org.jspecify.annotations.NullMarked;
