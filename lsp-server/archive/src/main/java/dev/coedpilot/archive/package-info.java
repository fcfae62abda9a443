/** What the build runs to make the archive. None of it is shipped. */
@NullMarked
package dev.coedpilot.archive;

import org.jspecify.annotations.NullMarked;
