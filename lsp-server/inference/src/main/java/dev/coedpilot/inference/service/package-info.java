/** The model service's jobs as JSON, and the engine's model interfaces as its client. */
@NullMarked
package dev.coedpilot.inference.service;

import org.jspecify.annotations.NullMarked;
