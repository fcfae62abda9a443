/** The project's files: which of them may be read, and snapshots of them from a folder or from git. */
@NullMarked
package dev.coedpilot.engine.workspace;

import org.jspecify.annotations.NullMarked;
