/** What users can set, by flag or through their editor. */
@NullMarked
package dev.coedpilot.server.settings;

import org.jspecify.annotations.NullMarked;
