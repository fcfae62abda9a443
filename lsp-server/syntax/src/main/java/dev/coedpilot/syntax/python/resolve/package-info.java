/** What Python's names mean across files, by imports, classes and evident types. */
@NullMarked
package dev.coedpilot.syntax.python.resolve;

import org.jspecify.annotations.NullMarked;
