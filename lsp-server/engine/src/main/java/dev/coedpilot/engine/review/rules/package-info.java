/** Reads comments without an LLM: rules and the shipped model make guesses, and a forest says how likely each is. */
@NullMarked
package dev.coedpilot.engine.review.rules;

import org.jspecify.annotations.NullMarked;
