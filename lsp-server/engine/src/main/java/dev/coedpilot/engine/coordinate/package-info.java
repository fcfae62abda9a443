/** Runs the stages, and owns what changes between runs. */
@NullMarked
package dev.coedpilot.engine.coordinate;

import org.jspecify.annotations.NullMarked;
