/** Go, resolved by its declared and evident types. The {@code go} command is never run. */
@NullMarked
package dev.coedpilot.syntax.go;

import org.jspecify.annotations.NullMarked;
