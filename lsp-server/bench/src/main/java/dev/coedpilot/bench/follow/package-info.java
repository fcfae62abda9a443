/** Measures the followers' places and texts on real commits, without a model. */
@NullMarked
package dev.coedpilot.bench.follow;

import org.jspecify.annotations.NullMarked;
