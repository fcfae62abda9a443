/** Runs a job on many commits, with a model for each thread. */
@NullMarked
package dev.coedpilot.bench.run;

import org.jspecify.annotations.NullMarked;
