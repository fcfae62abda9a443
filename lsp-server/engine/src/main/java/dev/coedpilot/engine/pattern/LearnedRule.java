package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import java.util.Optional;

/**
 * A rule, and where it was learned.
 *
 * @param edit empty for the description
 * @param shareOfEdit of the tokens that the edit changed, the share that the rule changes too
 */
record LearnedRule(Rule rule, Optional<Edit> edit, Surroundings surroundings, double shareOfEdit) {}
