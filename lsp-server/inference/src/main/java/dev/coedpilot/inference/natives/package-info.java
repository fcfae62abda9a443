/** Gets native libraries ready for DJL, and says what to do if they do not load. */
@NullMarked
package dev.coedpilot.inference.natives;

import org.jspecify.annotations.NullMarked;
