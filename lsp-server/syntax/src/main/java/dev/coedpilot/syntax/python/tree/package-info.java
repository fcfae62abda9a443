/** What one Python file says by itself: its scopes, bindings, imports, signatures and calls. */
@NullMarked
package dev.coedpilot.syntax.python.tree;

import org.jspecify.annotations.NullMarked;
