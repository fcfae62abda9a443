/** Listens to buffers and resources. A listener only passes its news to the client's thread. */
@NullMarked
package dev.coedpilot.eclipse.core.watch;

import org.jspecify.annotations.NullMarked;
