/** Rules that follow an edit to where no compiler would, each with a text and a measured chance of its own. */
@NullMarked
package dev.coedpilot.engine.follow;

import org.jspecify.annotations.NullMarked;
