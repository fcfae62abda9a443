package dev.coedpilot.inference.service;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.http.Addresses;
import java.net.URI;
import java.time.Duration;

/**
 * A model service.
 *
 * @param token empty if it needs none
 * @param timeout for one job
 */
public record ServiceAddress(String url, String token, Duration timeout) {
    public static final String TOKEN_VARIABLE = "COEDPILOT_SERVICE_TOKEN";

    public ServiceAddress {
        base(url);
        token = checkedToken(token);
    }

    public static String checkedToken(String token) {
        if (!Addresses.fitsAHeader(token.strip())) {
            throw new BadInputException("the service's token must be of ASCII characters, without spaces");
        }
        return token.strip();
    }

    URI route(String path) {
        return Addresses.withPath(base(url), Addresses.pathOf(base(url)) + path);
    }

    private static URI base(String url) {
        return Addresses.parse(url, "serviceUrl", "http://localhost:8717", "token");
    }

    /** Its host and port, and never its token. */
    @Override
    public String toString() {
        return base(url).getRawAuthority();
    }
}
