/** The paper's own measures, in which one hunk is hidden and all the others are done. */
@NullMarked
package dev.coedpilot.bench.paper;

import org.jspecify.annotations.NullMarked;
