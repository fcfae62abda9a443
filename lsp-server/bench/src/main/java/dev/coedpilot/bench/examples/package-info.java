/** Writes the examples that the built-in models are fitted on. */
@NullMarked
package dev.coedpilot.bench.examples;

import org.jspecify.annotations.NullMarked;
