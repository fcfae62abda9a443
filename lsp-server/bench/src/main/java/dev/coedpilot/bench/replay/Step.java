package dev.coedpilot.bench.replay;

import java.time.Duration;
import java.util.Optional;

/**
 * The outcome of one prediction.
 *
 * @param pending how many hunks were still to come; 0 after the last
 * @param rank that of the best location that hit one of them, from 1; 0 if none did
 * @param rightFlags the flags that hit one; two on the same hunk count once
 * @param exactFlags the right flags whose first option gave exactly the commit's text
 * @param isShortlisted whether a window that the model read held a pending hunk
 * @param time empty if the cache answered for the model
 */
public record Step(
        int pending,
        int rank,
        int flags,
        int rightFlags,
        int exactFlags,
        boolean isShortlisted,
        Optional<Duration> time) {}
