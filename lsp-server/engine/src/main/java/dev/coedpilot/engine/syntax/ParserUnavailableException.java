package dev.coedpilot.engine.syntax;

/** A language's parser cannot run on this machine. That lasts as long as the process, and its message says why. */
public final class ParserUnavailableException extends RuntimeException {
    public ParserUnavailableException(String message) {
        super(message);
    }

    public ParserUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
