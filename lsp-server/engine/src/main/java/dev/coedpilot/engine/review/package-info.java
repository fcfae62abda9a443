/** A review comment becomes an intention, and the intention a revision of the code. */
@NullMarked
package dev.coedpilot.engine.review;

import org.jspecify.annotations.NullMarked;
