package dev.coedpilot.engine.predict;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a fault of one rule or resolver, on some half-typed code, from costing the user all other results. */
final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);

    private Faults() {}

    static <T> T orElse(Supplier<T> work, T fallback) {
        try {
            return work.get();
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException | StackOverflowError e) {
            LOG.warn("Some guesses are left out after a fault", e);
            return fallback;
        }
    }

    static void run(Runnable work) {
        orElse(
                () -> {
                    work.run();
                    return true;
                },
                false);
    }
}
