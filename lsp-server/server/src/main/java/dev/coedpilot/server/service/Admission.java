package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.Jobs;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a request in, or refuses it. */
record Admission(ServiceLimits limits) {
    private static final String SCHEME = "Bearer ";
    private static final int MAX_DISCARDED_BYTES = 16 << 20;
    private static final Pattern WAIT = Pattern.compile("(?i)\\bwait=(\\d{1,4})\\b");
    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(1);

    void authorize(Headers headers) {
        // Any web page can have a browser send to loopback, but never without this header.
        if (headers.containsKey("Origin")) {
            throw new Refused(Refused.FORBIDDEN, "requests from web pages are not taken");
        }
        String given = Objects.requireNonNullElse(headers.getFirst("Authorization"), "");
        String token = given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? given.substring(SCHEME.length()).strip()
                : "";
        // Its time depends only on the length of its first argument, so it tells nothing of the real token.
        // In constant time, so that the time of a refusal tells nothing about the token.
        if (!limits.token().isEmpty()
                && !MessageDigest.isEqual(token.getBytes(UTF_8), limits.token().getBytes(UTF_8))) {
            throw new Refused(Refused.UNAUTHORIZED, "the token is missing or wrong");
        }
    }

    /** How long the client will wait, which it may tell as in RFC 7240. */
    static Duration patience(Headers headers) {
        Matcher wait = WAIT.matcher(String.join(",", headers.getOrDefault("Prefer", List.of())));
        return wait.find() ? Duration.ofSeconds(Math.max(Integer.parseInt(wait.group(1)), 1)) : USUAL_PATIENCE;
    }

    /** It counts the bytes themselves, as a request need not declare its length. */
    <T> T read(InputStream body, Class<T> type) throws IOException {
        byte[] bytes = body.readNBytes(limits.requestBytes() + 1);
        if (bytes.length > limits.requestBytes()) {
            throw new Refused(Refused.TOO_LARGE, "a request has at most " + limits.requestKilobytes() + " KB");
        }
        try {
            return Jobs.read(new String(bytes, UTF_8), type);
        } catch (BadInputException e) {
            throw new Refused(Refused.BAD_REQUEST, e);
        }
    }

    /** Reads the rest of a refused request, since a client that is cut off while it sends never sees why. */
    static void discard(InputStream body) throws IOException {
        byte[] part = new byte[1 << 13];
        int left = MAX_DISCARDED_BYTES;
        while (left > 0 && body.readNBytes(part, 0, part.length) == part.length) {
            left -= part.length;
        }
    }
}
