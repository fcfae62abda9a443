package dev.coedpilot.server.service;

import dev.coedpilot.engine.workspace.BadInputException;
import org.jspecify.annotations.Nullable;

/** Ends a request with an error status. The message is for the client, and holds none of its code. */
final class Refused extends RuntimeException {
    static final int BAD_REQUEST = 400;
    static final int UNAUTHORIZED = 401;
    static final int FORBIDDEN = 403;
    static final int NOT_FOUND = 404;
    static final int WRONG_METHOD = 405;
    static final int TOO_LARGE = 413;
    static final int TOO_MANY = 429;
    static final int FAILED = 500;
    static final int UNAVAILABLE = 503;

    private final int status;

    Refused(int status, @Nullable String message) {
        super(message, null, false, false);
        this.status = status;
    }

    Refused(int status, BadInputException cause) {
        this(status, cause.getMessage());
    }

    int status() {
        return status;
    }
}
