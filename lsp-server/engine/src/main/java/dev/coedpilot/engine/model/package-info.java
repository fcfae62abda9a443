/** What the engine asks of a model. Each call is a whole job in plain text, so a back end can be local or remote. */
@NullMarked
package dev.coedpilot.engine.model;

import org.jspecify.annotations.NullMarked;
