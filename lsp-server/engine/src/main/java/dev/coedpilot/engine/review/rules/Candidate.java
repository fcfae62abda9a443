package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.text.Replacement;

/**
 * One result, with the guesses that arrive at it.
 *
 * @param change the fewest lines that make it
 * @param isInstructed whether the comment spells it out
 */
public record Candidate(Replacement change, Features features, boolean isInstructed) {}
