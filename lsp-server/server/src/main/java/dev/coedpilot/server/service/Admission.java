package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.Jobs;
import io.netty.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.util.Map;

/** Lets a request in, or refuses it. */
record Admission(ServiceLimits limits) {
    private static final String SCHEME = "Bearer ";

    void authorize(HttpHeaders headers) {
        // Any web page can have a browser send to loopback, but never without this header.
        if (headers.contains("Origin")) {
            throw new Refused(Refused.FORBIDDEN, "requests from web pages are not taken");
        }
        String given = headers.get("Authorization", "");
        String token = given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? given.substring(SCHEME.length()).strip()
                : "";
        // Its time depends only on the length of its first argument, so it tells nothing of the real token.
        if (!limits.token().isEmpty()
                && !MessageDigest.isEqual(token.getBytes(UTF_8), limits.token().getBytes(UTF_8))) {
            throw new Refused(
                    Refused.UNAUTHORIZED, "the token is missing or wrong", Map.of("WWW-Authenticate", "Bearer"));
        }
    }

    static <T> T read(String body, Class<T> type) {
        try {
            return Jobs.read(body, type);
        } catch (BadInputException e) {
            throw new Refused(Refused.BAD_REQUEST, e);
        }
    }
}
