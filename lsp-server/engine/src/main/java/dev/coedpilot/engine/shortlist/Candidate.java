package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.text.LineRange;

/**
 * A window worth showing to the model.
 *
 * @param lines all that the model reads
 * @param middle the lines whose labels count: those with context on both sides, or at an end of the file
 * @param lead what its best line is tied to
 */
public record Candidate(String path, LineRange lines, LineRange middle, Lead lead) {}
