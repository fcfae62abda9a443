/** The files that the engine may see, and which of their changes are the user's edits. */
@NullMarked
package dev.coedpilot.server.session.project;

import org.jspecify.annotations.NullMarked;
