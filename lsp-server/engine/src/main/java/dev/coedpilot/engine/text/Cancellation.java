package dev.coedpilot.engine.text;

import java.util.concurrent.CancellationException;

/** Tells long work that nobody wants its result any more. */
@FunctionalInterface
public interface Cancellation {
    Cancellation NEVER = () -> false;

    boolean isCancelled();

    /** Throws {@link CancellationException} once cancelled. */
    default void check() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }
}
