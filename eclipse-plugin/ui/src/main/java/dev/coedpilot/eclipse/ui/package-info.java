/** CoEdPilot in the workbench. All here runs on the UI thread, but for what it hands to {@code UiJobs}. */
@NullMarked
package dev.coedpilot.eclipse.ui;

import org.jspecify.annotations.NullMarked;
