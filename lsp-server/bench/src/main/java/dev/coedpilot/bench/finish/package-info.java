/** Scores the known lane against compilers, on edited declarations and on finished commits. */
@NullMarked
package dev.coedpilot.bench.finish;

import org.jspecify.annotations.NullMarked;
