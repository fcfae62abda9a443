/** Edits of declarations, with what a compiler says that they break. */
@NullMarked
package dev.coedpilot.bench.finish.cases;

import org.jspecify.annotations.NullMarked;
