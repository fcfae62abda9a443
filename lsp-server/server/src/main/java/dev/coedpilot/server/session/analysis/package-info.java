/** The one thread that owns the project and the model, and the rounds that it runs. */
@NullMarked
package dev.coedpilot.server.session.analysis;

import org.jspecify.annotations.NullMarked;
