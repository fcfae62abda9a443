/** CoEdPilot in the workbench. All here runs on the UI thread, but for what it hands to {@code Errands}. */
@NullMarked
package dev.coedpilot.eclipse.ui;

import org.jspecify.annotations.NullMarked;
