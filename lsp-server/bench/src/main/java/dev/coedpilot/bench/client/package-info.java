/** Drives the real language server as an editor would, for the benchmarks that measure a whole process. */
@NullMarked
package dev.coedpilot.bench.client;

import org.jspecify.annotations.NullMarked;
