/** JavaScript and TypeScript, with JSX. */
@NullMarked
package dev.coedpilot.syntax.ecmascript;

import org.jspecify.annotations.NullMarked;
