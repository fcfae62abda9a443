package dev.coedpilot.eclipse.core.model;

/**
 * What the server is doing.
 *
 * @param cause of a failure, or of not using a model service or a GPU; otherwise empty
 * @param device where the model runs; empty if no server is running
 */
public record ServerState(Phase phase, String cause, String device) {
    public enum Phase {
        /** It waits for the first edit. */
        IDLE,
        STARTING,
        INDEXING,
        READY,
        WORKING,
        OFF,
        FAILED
    }

    public static ServerState of(Phase phase) {
        return new ServerState(phase, "", "");
    }
}
