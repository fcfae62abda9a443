package dev.coedpilot.server.session.analysis;

import dev.coedpilot.engine.text.Cancellation;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A pause in typing. A round does its cheap stages in the last part of it, but shows nothing and leaves the transformer
 * alone until it is over.
 *
 * @param end as a {@link System#nanoTime}
 */
record Pause(Duration length, long end) {

    /** Steady typing has no longer gaps, and so costs no work. */
    private static final Duration GAP_IN_TYPING = Duration.ofMillis(250);

    private static final Duration HEAD_START = Duration.ofMillis(150);

    private static final Duration POLL = Duration.ofMillis(5);

    static Pause of(Duration length) {
        return new Pause(length, System.nanoTime() + length.toNanos());
    }

    Duration untilHeadStart() {
        return Collections.min(List.of(length, Collections.max(List.of(GAP_IN_TYPING, length.minus(HEAD_START)))));
    }

    void awaitEnd(Cancellation cancellation) {
        for (cancellation.check(); end - System.nanoTime() > 0; cancellation.check()) {
            LockSupport.parkNanos(Math.min(end - System.nanoTime(), POLL.toNanos()));
        }
    }
}
