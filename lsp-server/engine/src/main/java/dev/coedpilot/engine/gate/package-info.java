/** Lets through only the guessed texts that are not wrong on their face, and rates those. */
@NullMarked
package dev.coedpilot.engine.gate;

import org.jspecify.annotations.NullMarked;
