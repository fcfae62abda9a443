package dev.coedpilot.server.patch;

import dev.coedpilot.engine.workspace.BadInputException;

/** Runs something if the program is told to end, as by Ctrl-C, before this is closed. */
public final class ShutdownHook implements AutoCloseable {
    private final Thread thread;

    /** @throws BadInputException if the program is ending already */
    public ShutdownHook(Runnable action) {
        thread = new Thread(action, "coedpilot-shutdown");
        try {
            Runtime.getRuntime().addShutdownHook(thread);
        } catch (IllegalStateException ending) {
            throw new BadInputException("interrupted", ending);
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException ending) {
            // It runs already.
        }
    }
}
