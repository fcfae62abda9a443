/** Java: declarations and scopes from tree-sitter's trees, and what members and types mean from Eclipse's compiler. */
@NullMarked
package dev.coedpilot.syntax.java;

import org.jspecify.annotations.NullMarked;
