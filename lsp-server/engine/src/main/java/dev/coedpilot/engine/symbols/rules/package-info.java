/** For each kind of change of a declaration, the places that it breaks and their new texts. */
@NullMarked
package dev.coedpilot.engine.symbols.rules;

import org.jspecify.annotations.NullMarked;
