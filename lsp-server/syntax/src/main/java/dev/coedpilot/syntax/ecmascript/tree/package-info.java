/** What one file's tree says by itself: declarations, scopes, calls and import statements. */
@NullMarked
package dev.coedpilot.syntax.ecmascript.tree;

import org.jspecify.annotations.NullMarked;
