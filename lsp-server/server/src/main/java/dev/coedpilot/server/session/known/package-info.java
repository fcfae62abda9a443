/** Runs the known lane on a session's project, and turns what it finds into flags. */
@NullMarked
package dev.coedpilot.server.session.known;

import org.jspecify.annotations.NullMarked;
