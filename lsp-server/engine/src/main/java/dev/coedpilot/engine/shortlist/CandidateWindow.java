package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.LineRange;
import java.util.Optional;

/**
 * A window worth showing to the model.
 *
 * @param lines all that the model reads
 * @param middle the lines whose labels count: those with context on both sides, or at an end of the file
 * @param cause the edit that its best line is tied to; empty for the description
 */
public record CandidateWindow(String path, LineRange lines, LineRange middle, Optional<Edit> cause) {}
