/** What the engine asks of a language: trees, declarations, resolved names, and the texts that only it can write. */
@NullMarked
package dev.coedpilot.engine.syntax;

import org.jspecify.annotations.NullMarked;
