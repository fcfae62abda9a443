/** Turns the references that static analysis found into labelled pairs for the dependency model. */
@NullMarked
package dev.coedpilot.bench.dependency;

import org.jspecify.annotations.NullMarked;
