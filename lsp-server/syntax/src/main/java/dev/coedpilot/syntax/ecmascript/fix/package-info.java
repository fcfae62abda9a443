/** The texts that mend JavaScript and TypeScript after moves, changed results and new members. */
@NullMarked
package dev.coedpilot.syntax.ecmascript.fix;

import org.jspecify.annotations.NullMarked;
