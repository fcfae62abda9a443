package dev.coedpilot.bench.review;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.inference.chat.Endpoint;
import dev.coedpilot.inference.chat.OpenAiChat;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The command line's choice of an LLM. */
public final class EndpointOptions {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    @Option(names = "--llmUrl", description = "An OpenAI-compatible endpoint. COEDPILOT_LLM_KEY holds its key.")
    String url = "";

    @Option(names = "--llmModel", description = "The name of its model.")
    String model = "";

    public Optional<ChatModel> chat() {
        String key = Objects.requireNonNullElse(System.getenv("COEDPILOT_LLM_KEY"), "");
        return url.isEmpty()
                ? Optional.empty()
                : Optional.of(new OpenAiChat(new Endpoint(url, model, key, TIMEOUT), Clock.systemUTC()));
    }
}
