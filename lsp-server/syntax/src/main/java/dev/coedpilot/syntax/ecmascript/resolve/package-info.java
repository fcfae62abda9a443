/** What names mean: scopes, modules, and the types that are written or evident. */
@NullMarked
package dev.coedpilot.syntax.ecmascript.resolve;

import org.jspecify.annotations.NullMarked;
