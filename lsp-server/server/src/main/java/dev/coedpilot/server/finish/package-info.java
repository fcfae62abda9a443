/** Finishes a working tree's uncommitted change: both lanes, the user's choices, and the write. */
@NullMarked
package dev.coedpilot.server.finish;

import org.jspecify.annotations.NullMarked;
