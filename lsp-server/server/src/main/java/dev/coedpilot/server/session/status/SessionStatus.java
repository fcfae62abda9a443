package dev.coedpilot.server.session.status;

/**
 * What a session is doing.
 *
 * @param message the cause of a failure, or why a faster back end is not in use; empty if there is nothing to say
 * @param device {@code cpu}, {@code gpu} or {@code remote}
 */
public record SessionStatus(State state, String message, String device) {
    public enum State {
        STARTING,
        INDEXING,
        READY,
        WORKING,
        OFF,
        FAILED
    }
}
