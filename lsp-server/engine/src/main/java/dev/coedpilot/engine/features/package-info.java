/** The inputs of the fitted models. Their names are stored in the fitted files and in tables of examples, so they
 * stay when a name in the code changes. */
@NullMarked
package dev.coedpilot.engine.features;

import org.jspecify.annotations.NullMarked;
