package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.history.Edit;
import java.util.Optional;

/**
 * What ties a place to the user's work, in a sentence.
 *
 * @param cause the edit that the sentence names, if any
 */
public record Reason(String text, Optional<Edit> cause) {}
