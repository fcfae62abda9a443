/** Runs the stages in order, from a project and its prior edits to suggestions. */
@NullMarked
package dev.coedpilot.engine.predict;

import org.jspecify.annotations.NullMarked;
