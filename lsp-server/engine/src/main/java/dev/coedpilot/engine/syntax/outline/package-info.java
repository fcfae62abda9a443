/** A file's comments, imports and declarations: from its tree where it has a sound one, and else from its lines. */
@NullMarked
package dev.coedpilot.engine.syntax.outline;

import org.jspecify.annotations.NullMarked;
