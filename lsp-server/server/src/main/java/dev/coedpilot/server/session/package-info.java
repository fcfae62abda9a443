/** A live workspace: its documents, edits, flags and fixes. It knows no protocol, so every front end can share it. */
@NullMarked
package dev.coedpilot.server.session;

import org.jspecify.annotations.NullMarked;
