/** The engine's model interfaces on DJL. {@link dev.coedpilot.inference.LocalModel} is the way in. */
@NullMarked
package dev.coedpilot.inference;

import org.jspecify.annotations.NullMarked;
