/** The guessed lane of a session, with what it keeps from one round to the next. */
@NullMarked
package dev.coedpilot.server.session.guesses;

import org.jspecify.annotations.NullMarked;
