/** Keeps the native libraries of the jars whole in a cache on disk. */
@NullMarked
package dev.coedpilot.engine.workspace.natives;

import org.jspecify.annotations.NullMarked;
