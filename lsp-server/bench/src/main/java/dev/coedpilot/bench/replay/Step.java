package dev.coedpilot.bench.replay;

import java.time.Duration;
import java.util.Optional;

/**
 * The outcome of one prediction.
 *
 * @param pending how many hunks were still to come; 0 after the last
 * @param rank that of the best location that hit one of them, from 1; 0 if none did
 * @param isFirstPlaceHit whether the first location is a hit if adjacent known places are not joined
 * @param rightFlags the flags that hit one; two on the same hunk count once
 * @param exactFlags the right flags whose first option gave exactly the commit's text
 * @param known the known lane's share of the flags
 * @param isShortlisted whether a window that the model read held a pending hunk
 * @param time empty if the cache answered for the model
 */
public record Step(
        int pending,
        int rank,
        boolean isFirstPlaceHit,
        int flags,
        int rightFlags,
        int exactFlags,
        Known known,
        boolean isShortlisted,
        Optional<Duration> time) {
    /** @param touching those that share a line with a pending hunk, or are next to a pending insertion */
    public record Known(int flags, int rightFlags, int touching) {}
}
