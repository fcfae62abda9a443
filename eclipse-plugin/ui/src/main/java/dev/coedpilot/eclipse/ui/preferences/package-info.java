/** The preference pages. */
@NullMarked
package dev.coedpilot.eclipse.ui.preferences;

import org.jspecify.annotations.NullMarked;
