package dev.coedpilot.server.settings;

import dev.coedpilot.engine.review.llm.Strategy;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.chat.Endpoint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/**
 * The user's choice of an LLM, and of what it gets to see.
 *
 * @param url empty for none
 * @param timeout in seconds
 * @param followUps whether it writes follow-up edits too, rather than only the fixes of review comments
 * @param examples the file of the example store
 * @param learn whether accepted fixes go into that
 */
public record LlmSettings(
        String url,
        String model,
        String key,
        Strategy strategy,
        int timeout,
        boolean followUps,
        Path examples,
        boolean learn) {
    public static final String KEY_VARIABLE = "COEDPILOT_LLM_KEY";

    private static final int DEFAULT_TIMEOUT = 60;
    private static final int MAX_TIMEOUT = 3600;

    public LlmSettings {
        if (timeout < 1 || timeout > MAX_TIMEOUT) {
            throw new BadInputException("llmTimeout must be from 1 to " + MAX_TIMEOUT + " seconds, not " + timeout);
        }
        endpoint(url, model, key, timeout); // It refuses a bad address or key.
    }

    public static LlmSettings defaults() {

        return new LlmSettings(
                "",
                "",
                Objects.requireNonNullElse(System.getenv(KEY_VARIABLE), ""),
                Strategy.RETRIEVED,
                DEFAULT_TIMEOUT,
                /* followUps= */ false,
                DataFolder.path().resolve("examples.jsonl"),
                /* learn= */ false);
    }

    public Optional<Endpoint> endpoint() {
        return endpoint(url, model, key, timeout);
    }

    private static Optional<Endpoint> endpoint(String url, String model, String key, int timeout) {
        return url.isBlank()
                ? Optional.empty()
                : Optional.of(new Endpoint(url, model, key, Duration.ofSeconds(timeout)));
    }

    /** An editor's empty field for the key or the store leaves the default. */
    LlmSettings overriddenBy(SettingsJson json) {
        return new LlmSettings(
                json.text("llmUrl").orElse(url),
                json.text("llmModel").orElse(model),
                json.text("llmKey").filter(text -> !text.isBlank()).orElse(key),
                json.choice("llmStrategy", Strategy.values()).orElse(strategy),
                json.number("llmTimeout").map(Double::intValue).orElse(timeout),
                json.truth("llmFollowUps").orElse(followUps),
                json.path("examples").filter(path -> !path.toString().isEmpty()).orElse(examples),
                json.truth("learn").orElse(learn));
    }

    /** Never with the key. */
    @Override
    public String toString() {
        return endpoint().map(Endpoint::toString).orElse("no LLM");
    }
}
