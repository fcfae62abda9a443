/** Chooses the prior edits that the model reads, as it has room for only a few. */
@NullMarked
package dev.coedpilot.engine.relevance;

import org.jspecify.annotations.NullMarked;
