/** The commands. */
@NullMarked
package dev.coedpilot.server.cli;

import org.jspecify.annotations.NullMarked;
