/** Has the model label the shortlisted lines, and merges its labels into ranges. */
@NullMarked
package dev.coedpilot.engine.locate;

import org.jspecify.annotations.NullMarked;
