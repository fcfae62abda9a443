/** Learns changes of syntax trees from the edits, and finds the other places in the project that they fit. */
@NullMarked
package dev.coedpilot.engine.follow.idioms;

import org.jspecify.annotations.NullMarked;
