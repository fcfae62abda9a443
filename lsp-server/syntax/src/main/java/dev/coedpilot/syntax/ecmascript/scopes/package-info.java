/** Which names are in scope: those of a file, and those of the platform. */
@NullMarked
package dev.coedpilot.syntax.ecmascript.scopes;

import org.jspecify.annotations.NullMarked;
