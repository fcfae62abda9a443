/** How much other code depends on the edits, and how much it resembles them (the paper's Equations 2 and 3). */
@NullMarked
package dev.coedpilot.engine.dependency;

import org.jspecify.annotations.NullMarked;
