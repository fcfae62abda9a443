/** Mines commits into the moments that the transformer is trained and scored on. */
@NullMarked
package dev.coedpilot.bench.moments;

import org.jspecify.annotations.NullMarked;
