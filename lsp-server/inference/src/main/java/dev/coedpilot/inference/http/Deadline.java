package dev.coedpilot.inference.http;

import dev.coedpilot.engine.text.Cancellation;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The time by which a reply must have come, unless nobody wants it before that. */
public record Deadline(long nanos, Cancellation cancellation) {
    /** How soon a cancellation is noticed. */
    static final Duration POLL = Duration.ofMillis(20);

    public static Deadline in(Duration time, Cancellation cancellation) {
        return new Deadline(System.nanoTime() + time.toNanos(), cancellation);
    }

    public boolean leaves(Duration time) {
        return Duration.ofNanos(nanos - System.nanoTime()).compareTo(time) > 0;
    }

    public void pause(Duration time) {
        for (Deadline end = in(time, cancellation); end.leaves(Duration.ZERO); ) {
            cancellation.check();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
