/** Redoes commits hunk by hunk, and scores the predictions on the way. */
@NullMarked
package dev.coedpilot.bench.replay;

import org.jspecify.annotations.NullMarked;
