/** Puts the places in order, decides which to flag, and says why each one is there. */
@NullMarked
package dev.coedpilot.engine.rank;

import org.jspecify.annotations.NullMarked;
