package dev.coedpilot.server.service;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.Jobs;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a request with an error status. The message is for the client, and holds none of its code. */
final class Refused extends RuntimeException {
    static final int BAD_REQUEST = 400;
    static final int UNAUTHORIZED = 401;
    static final int FORBIDDEN = 403;
    static final int NOT_FOUND = 404;
    static final int WRONG_METHOD = 405;
    static final int TOO_SLOW = 408;
    static final int TOO_LARGE = 413;
    static final int TOO_MANY = 429;
    /** Only for the metrics, under nginx's number. */
    static final int CLIENT_GONE = 499;

    static final int FAILED = 500;
    static final int UNAVAILABLE = 503;

    private static final Logger LOG = LoggerFactory.getLogger(Refused.class);

    private final int status;
    private final Map<String, String> headers;

    Refused(int status, @Nullable String message) {
        this(status, message, Map.of());
    }

    Refused(int status, @Nullable String message, Map<String, String> headers) {
        super(message, null, false, false);
        this.status = status;
        this.headers = headers;
    }

    Refused(int status, BadInputException cause) {
        this(status, cause.getMessage());
    }

    static Refused logged(String message, Throwable failure) {
        log(failure);
        return new Refused(FAILED, message);
    }

    /** Without its message, which could quote code. */
    static void log(Throwable failure) {
        LOG.error(
                "A request failed with {} at {}",
                failure.getClass().getName(),
                Stream.of(failure.getStackTrace()).limit(8).toList());
    }

    Reply reply() {
        return Reply.json(status, new Jobs.Refusal(String.valueOf(getMessage())))
                .with(headers);
    }
}
