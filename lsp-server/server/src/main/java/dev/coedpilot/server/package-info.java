/** The program's entry point. */
@NullMarked
package dev.coedpilot.server;

import org.jspecify.annotations.NullMarked;
