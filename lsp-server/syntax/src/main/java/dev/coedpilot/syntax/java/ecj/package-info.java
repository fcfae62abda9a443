/** Asks Eclipse's compiler about a codebase's texts. None of its types leaves this package. */
@NullMarked
package dev.coedpilot.syntax.java.ecj;

import org.jspecify.annotations.NullMarked;
