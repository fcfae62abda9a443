/** What a change breaks in Python, and the texts that mend it. */
@NullMarked
package dev.coedpilot.syntax.python.fix;

import org.jspecify.annotations.NullMarked;
