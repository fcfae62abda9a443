/** A flag's entries in Eclipse's quick fix lists. */
@NullMarked
package dev.coedpilot.eclipse.ui.quickfix;

import org.jspecify.annotations.NullMarked;
