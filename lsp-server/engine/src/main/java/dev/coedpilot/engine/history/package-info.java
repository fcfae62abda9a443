/** Prior edits: how each file differs from what it was when the user began to change it. */
@NullMarked
package dev.coedpilot.engine.history;

import org.jspecify.annotations.NullMarked;
