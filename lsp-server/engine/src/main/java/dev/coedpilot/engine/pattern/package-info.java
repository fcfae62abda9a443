/** Learns token-level rewrites from the edits, and finds where else they apply. It needs no model. */
@NullMarked
package dev.coedpilot.engine.pattern;

import org.jspecify.annotations.NullMarked;
