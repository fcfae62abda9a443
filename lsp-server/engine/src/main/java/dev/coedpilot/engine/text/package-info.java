/** Lines of text, their differences, and the line ends and encodings that they have outside the engine. */
@NullMarked
package dev.coedpilot.engine.text;

import org.jspecify.annotations.NullMarked;
