/** What every stage of one prediction may look up: its input, the index, and the clues that the edits give. */
@NullMarked
package dev.coedpilot.engine.context;

import org.jspecify.annotations.NullMarked;
