package dev.coedpilot.engine.workspace;

/** Something that the user gave or set up cannot be used. The message is one line that names the cause. */
public final class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
