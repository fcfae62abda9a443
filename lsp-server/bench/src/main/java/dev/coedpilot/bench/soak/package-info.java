/** A long day of editing, to see whether the server's memory stays flat. */
@NullMarked
package dev.coedpilot.bench.soak;

import org.jspecify.annotations.NullMarked;
