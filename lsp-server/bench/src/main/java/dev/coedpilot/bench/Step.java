package dev.coedpilot.bench;

import java.time.Duration;

/**
 * The outcome of one prediction.
 *
 * @param pending how many hunks were still to come; 0 after the last
 * @param rank that of the best location that hit one of them, from 1; 0 if none did
 * @param exactFlags the right flags whose first option gave exactly the commit's text
 */
record Step(int pending, int rank, int flags, int rightFlags, int exactFlags, Duration time) {}
