/** The names in every file, and the lines that they stand on. */
@NullMarked
package dev.coedpilot.engine.index;

import org.jspecify.annotations.NullMarked;
