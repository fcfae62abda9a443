/** The files as the editor has them, and the least that it must change in them. */
@NullMarked
package dev.coedpilot.server.session.documents;

import org.jspecify.annotations.NullMarked;
