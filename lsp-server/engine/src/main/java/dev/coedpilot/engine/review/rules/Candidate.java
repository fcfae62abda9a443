package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.text.Replacement;

/**
 * One result, with the guesses that arrive at it.
 *
 * @param change the fewest lines that make it
 * @param isOrdered whether the comment spells it out
 */
public record Candidate(Replacement change, Evidence evidence, boolean isOrdered) {}
