/** Turns fixes into changes that can be previewed, refused and undone. */
@NullMarked
package dev.coedpilot.eclipse.core.apply;

import org.jspecify.annotations.NullMarked;
