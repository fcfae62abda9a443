/** Suggestions as changes to the bytes of files on disk. */
@NullMarked
package dev.coedpilot.server.patch;

import org.jspecify.annotations.NullMarked;
