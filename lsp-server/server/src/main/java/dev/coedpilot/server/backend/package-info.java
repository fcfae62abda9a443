/** Chooses where the model runs: at a model service, on a GPU or on the processor. */
@NullMarked
package dev.coedpilot.server.backend;

import org.jspecify.annotations.NullMarked;
