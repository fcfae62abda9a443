/** Runs the user's own build, reads its errors, and takes back the fixes that added some. */
@NullMarked
package dev.coedpilot.server.verify;

import org.jspecify.annotations.NullMarked;
