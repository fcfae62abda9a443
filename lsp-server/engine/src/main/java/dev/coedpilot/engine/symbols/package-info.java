/** The known lane: what a change of a declaration has broken, from syntax and resolved names alone. */
@NullMarked
package dev.coedpilot.engine.symbols;

import org.jspecify.annotations.NullMarked;
