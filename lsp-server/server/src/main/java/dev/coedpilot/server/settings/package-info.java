/** What users can set, on the command line or through their editor. */
@NullMarked
package dev.coedpilot.server.settings;

import org.jspecify.annotations.NullMarked;
