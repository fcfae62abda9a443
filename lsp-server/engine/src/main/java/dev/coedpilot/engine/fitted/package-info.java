/** The small learned functions that are built in, and the named numbers that they read. */
@NullMarked
package dev.coedpilot.engine.fitted;

import org.jspecify.annotations.NullMarked;
