/** Finds a CUDA build of PyTorch, and tries it where a crash does no harm. */
@NullMarked
package dev.coedpilot.inference.gpu;

import org.jspecify.annotations.NullMarked;
