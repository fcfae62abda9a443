package dev.coedpilot.inference.chat;

import dev.coedpilot.engine.workspace.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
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
        if (!key.chars().allMatch(character -> character > ' ' && character < 127)) {
            throw new BadInputException("the LLM's key has a character that no key has");
        }
    }

    URI completions() {
        return completions(url);
    }

    /** The errors do not repeat the URL, which may hold a secret. */
    @SuppressWarnings("UnusedException")
    private static URI completions(String url) {
        try {
            URI given = new URI(url.strip());
            if (given.getHost() == null
                    || given.getPort() > 65_535
                    || !String.valueOf(given.getScheme()).matches("(?i)https?")) {
                throw new BadInputException(
                        "llmUrl must be an http or https address, such as http://localhost:8080/v1");
            }
            if (given.getRawUserInfo() != null) {
                throw new BadInputException("llmUrl must hold no user or password; give a key instead");
            }
            String path = given.getRawPath().replaceFirst("/+$", "");
            return new URI(given.getScheme() + "://" + given.getRawAuthority() + (path.isEmpty() ? "/v1" : path)
                    + (path.endsWith(PATH) ? "" : PATH)
                    + (given.getRawQuery() == null ? "" : "?" + given.getRawQuery()));
        } catch (URISyntaxException e) {
            throw new BadInputException("llmUrl is no address: " + e.getReason());
        }
    }

    /** Its host and port, and never its key. */
    @Override
    public String toString() {
        return completions().getRawAuthority();
    }
}
