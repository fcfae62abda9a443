package dev.coedpilot.protocol;

/**
 * What the server is doing.
 *
 * @param state {@code starting}, {@code indexing}, {@code ready}, {@code working}, {@code off} or {@code failed}
 * @param message the cause of a failure, or why a model service or a GPU is not in use; otherwise empty
 * @param device where the model runs: {@code cpu}, {@code gpu} or {@code remote}
 */
public record Status(String state, String message, String device) {}
