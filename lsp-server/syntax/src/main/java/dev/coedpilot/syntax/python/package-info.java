/** Python, with or without annotations. */
@NullMarked
package dev.coedpilot.syntax.python;

import org.jspecify.annotations.NullMarked;
