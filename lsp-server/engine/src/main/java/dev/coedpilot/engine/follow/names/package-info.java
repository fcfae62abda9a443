/** Follows the names that an edit brings or takes away to their imports, declarations and uses. */
@NullMarked
package dev.coedpilot.engine.follow.names;

import org.jspecify.annotations.NullMarked;
