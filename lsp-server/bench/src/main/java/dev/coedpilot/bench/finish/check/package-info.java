/** Compilers and type checkers, kept warm, as the source of truth. */
@NullMarked
package dev.coedpilot.bench.finish.check;

import org.jspecify.annotations.NullMarked;
