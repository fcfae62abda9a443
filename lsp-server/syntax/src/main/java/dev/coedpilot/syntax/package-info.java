/** The languages that the engine can parse and resolve, each in a package of its own. */
@NullMarked
package dev.coedpilot.syntax;

import org.jspecify.annotations.NullMarked;
