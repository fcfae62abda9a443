/** What the command line and the language server share in handling review comments: their files, and the LLM. */
@NullMarked
package dev.coedpilot.server.review;

import org.jspecify.annotations.NullMarked;
