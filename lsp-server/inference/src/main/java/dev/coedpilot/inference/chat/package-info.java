/** The client for OpenAI-compatible endpoints.  */
@NullMarked
package dev.coedpilot.inference.chat;

import org.jspecify.annotations.NullMarked;
