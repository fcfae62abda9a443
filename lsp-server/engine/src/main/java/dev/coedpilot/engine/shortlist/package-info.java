/** Chooses the few windows, of all in the project, that the model gets to read. */
@NullMarked
package dev.coedpilot.engine.shortlist;

import org.jspecify.annotations.NullMarked;
