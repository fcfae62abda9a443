/** What a session tells its user about itself. */
@NullMarked
package dev.coedpilot.server.session.status;

import org.jspecify.annotations.NullMarked;
