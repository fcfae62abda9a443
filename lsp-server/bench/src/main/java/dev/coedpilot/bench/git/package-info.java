/** Commits as jobs to redo. */
@NullMarked
package dev.coedpilot.bench.git;

import org.jspecify.annotations.NullMarked;
