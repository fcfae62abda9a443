/** The client for OpenAI-compatible endpoints. It is the only code that opens a connection. */
@NullMarked
package dev.coedpilot.inference.chat;

import org.jspecify.annotations.NullMarked;
