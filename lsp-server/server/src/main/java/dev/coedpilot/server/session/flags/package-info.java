/** The flags and their fixes, each anchored to the text in which it was found. */
@NullMarked
package dev.coedpilot.server.session.flags;

import org.jspecify.annotations.NullMarked;
