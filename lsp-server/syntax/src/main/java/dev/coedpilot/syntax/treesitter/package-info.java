/** Turns tree-sitter's native trees into the engine's. */
@NullMarked
package dev.coedpilot.syntax.treesitter;

import org.jspecify.annotations.NullMarked;
