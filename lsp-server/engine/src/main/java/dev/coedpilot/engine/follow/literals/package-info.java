/** Follows a changed message, key, value, version or name into strings, comments, docs and configuration. */
@NullMarked
package dev.coedpilot.engine.follow.literals;

import org.jspecify.annotations.NullMarked;
