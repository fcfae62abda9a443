/** Follows a new member to the lists that hold its siblings, and an edit to the twins of its file. */
@NullMarked
package dev.coedpilot.engine.follow.siblings;

import org.jspecify.annotations.NullMarked;
