/** Has the model write the options for a place, and keeps those that are worth offering. */
@NullMarked
package dev.coedpilot.engine.generate;

import org.jspecify.annotations.NullMarked;
