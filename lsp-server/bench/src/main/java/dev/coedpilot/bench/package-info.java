/** Measures the real engine on the history of git repositories. */
@NullMarked
package dev.coedpilot.bench;

import org.jspecify.annotations.NullMarked;
