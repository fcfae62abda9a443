/** Compares the declarations of each changed file with those of its baseline. */
@NullMarked
package dev.coedpilot.engine.symbols.diff;

import org.jspecify.annotations.NullMarked;
