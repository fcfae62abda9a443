/** Which file a module's specifier names, by paths, {@code tsconfig.json} and {@code package.json}. */
@NullMarked
package dev.coedpilot.syntax.ecmascript.modules;

import org.jspecify.annotations.NullMarked;
