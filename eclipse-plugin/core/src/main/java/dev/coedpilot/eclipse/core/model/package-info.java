/** The values that pass between the client and the UI. Lines and offsets count from 0. */
@NullMarked
package dev.coedpilot.eclipse.core.model;

import org.jspecify.annotations.NullMarked;
