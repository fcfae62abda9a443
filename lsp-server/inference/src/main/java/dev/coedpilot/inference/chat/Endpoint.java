package dev.coedpilot.inference.chat;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.http.Addresses;
import java.net.URI;
import java.time.Duration;

/**
 * An OpenAI-compatible server.
 *
 * @param url up to and with the version, as in {@code http://localhost:8080/v1}
 * @param model empty for a server that has only one
 * @param key empty if it needs none
 * @param timeout for one reply, with its retries
 */
public record Endpoint(String url, String model, String key, Duration timeout) {
    private static final String PATH = "/chat/completions";

    public Endpoint {
        completions(url);
        key = key.strip();
        if (!Addresses.fitsAHeader(key)) {
            throw new BadInputException("the LLM's key has a character that no key has");
        }
    }

    URI completions() {
        return completions(url);
    }

    private static URI completions(String url) {
        URI given = Addresses.parse(url, "llmUrl", "http://localhost:8080/v1", "key");
        String path = Addresses.pathOf(given);
        return Addresses.withPath(given, (path.isEmpty() ? "/v1" : path) + (path.endsWith(PATH) ? "" : PATH));
    }

    /** Its host and port, and never its key. */
    @Override
    public String toString() {
        return completions().getRawAuthority();
    }
}
