/** Finds secret values in text, masks them in what leaves the machine, and tells whether a fix would copy one. */
@NullMarked
package dev.coedpilot.engine.secrets;

import org.jspecify.annotations.NullMarked;
