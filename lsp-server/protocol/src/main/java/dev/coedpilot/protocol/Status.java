package dev.coedpilot.protocol;

/**
 * What the server is doing.
 *
 * @param state {@code starting}, {@code indexing}, {@code ready}, {@code working}, {@code off} or {@code failed}
 * @param message the cause of a failure, and otherwise empty
 * @param device where the model runs
 */
public record Status(String state, String message, String device) {}
