/** Reads and writes imports of one line, for the fixes that need one. */
@NullMarked
package dev.coedpilot.engine.pattern.imports;

import org.jspecify.annotations.NullMarked;
