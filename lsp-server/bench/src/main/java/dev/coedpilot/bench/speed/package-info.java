/** How long the real server takes, over LSP, beside the paper's line locator. */
@NullMarked
package dev.coedpilot.bench.speed;

import org.jspecify.annotations.NullMarked;
