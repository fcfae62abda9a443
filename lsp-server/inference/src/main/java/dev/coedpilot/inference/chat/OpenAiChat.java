package dev.coedpilot.inference.chat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.inference.http.Deadline;
import dev.coedpilot.inference.http.Exchange;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks an endpoint's {@code chat/completions}. It follows no redirect, so the key goes nowhere else. */
public final class OpenAiChat implements ChatModel {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_TRIES = 5;
    private static final int MAX_CAUSE = 200;
    private static final Set<Integer> PASSING = Set.of(429, 500, 502, 503, 504);
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);

    /** Reasoning counts against the limit of a reply. */
    private static final int REASONING_TOKENS = 8192;

    /** After an endpoint has not answered at all, each further call would hold up the editor's flags as long again. */
    private static final Duration REST = Duration.ofMinutes(1);

    private final Endpoint endpoint;
    private final Clock clock;
    private final Exchange exchange;

    /** What the endpoint has shown of itself. */
    private final Set<Trait> traits = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Outage outage;

    private enum Trait {
        REASONS,
        RENAMED_LIMIT,
        FIXED_TEMPERATURE
    }

    private record Outage(String cause, Instant end) {}

    public OpenAiChat(Endpoint endpoint, Clock clock) {
        this.endpoint = endpoint;
        this.clock = clock;
        exchange = new Exchange(endpoint.key(), endpoint.timeout());
    }

    @Override
    public String reply(List<Message> messages, int tokens, Cancellation cancellation) {
        Outage last = outage;
        if (last != null && clock.instant().isBefore(last.end())) {
            throw new Failure(last.cause());
        }
        Deadline deadline = Deadline.in(endpoint.timeout(), cancellation);
        for (int tries = 1; ; tries++) {
            Exchange.Response response = post(request(messages, tokens), deadline);
            JsonNode body = parse(response.body());
            boolean mayRetry = tries < MAX_TRIES;
            if (response.status() == 200 && !body.hasNonNull("error")) {
                JsonNode choice = body.path("choices").path(0);
                if (!(isCutOff(choice) && showsReasoning(body) && traits.add(Trait.REASONS))) {
                    return answer(choice);
                }
            } else if (PASSING.contains(response.status())) {
                Duration wait = response.retryAfter(clock).orElse(FIRST_WAIT.multipliedBy(1L << (tries - 1)));
                if (!mayRetry
                        || !deadline.leaves(wait)
                        || body.at("/error/code").asText().equals("insufficient_quota")) {
                    throw rest(refusal(response, body), wait);
                }
                deadline.pause(wait);
            } else if (!(mayRetry && response.status() == 400 && learn(cause(response, body)))) {
                throw new Failure(refusal(response, body));
            }
        }
    }

    private Exchange.Response post(String request, Deadline deadline) {
        try {
            return exchange.post(endpoint.completions(), request, Map.of(), deadline);
        } catch (Exchange.Silence silence) {
            String cause = String.valueOf(silence.getMessage());
            outage = new Outage(cause, clock.instant().plus(REST));
            throw new Failure(cause, silence);
        }
    }

    private Failure rest(String cause, Duration wait) {
        outage = new Outage(cause, clock.instant().plus(wait));
        return new Failure(cause);
    }

    private String request(List<Message> messages, int tokens) {
        ObjectNode request = JSON.createObjectNode();
        if (!endpoint.model().isEmpty()) {
            request.put("model", endpoint.model());
        }
        ArrayNode turns = request.putArray("messages");
        messages.forEach(message -> turns.addObject()
                .put("role", message.role().name().toLowerCase(Locale.ROOT))
                .put("content", ChatText.toSend(message.text())));
        request.put("stream", false)
                .put(
                        traits.contains(Trait.RENAMED_LIMIT) ? "max_completion_tokens" : "max_tokens",
                        tokens + (traits.contains(Trait.REASONS) ? REASONING_TOKENS : 0));
        return (traits.contains(Trait.FIXED_TEMPERATURE) ? request : request.put("temperature", 0)).toString();
    }

    /** OpenAI's reasoning models refuse two parameters that all other servers take. Tells whether that is news. */
    private boolean learn(String refusal) {
        return (refusal.contains("max_completion_tokens") && traits.add(Trait.RENAMED_LIMIT))
                || (refusal.contains("temperature") && traits.add(Trait.FIXED_TEMPERATURE));
    }

    private static boolean isCutOff(JsonNode choice) {
        return choice.path("finish_reason").asText().equals("length");
    }

    private static boolean showsReasoning(JsonNode body) {
        JsonNode message = body.at("/choices/0/message");
        return message.hasNonNull("reasoning_content")
                || message.hasNonNull("reasoning")
                || content(message).contains("think>")
                || body.at("/usage/completion_tokens_details/reasoning_tokens").asInt() > 0;
    }

    private String answer(JsonNode choice) {
        if (!choice.has("message")) {
            throw new Failure(endpoint + " does not answer as an OpenAI-compatible endpoint does");
        }
        if (isCutOff(choice) || choice.path("finish_reason").asText().equals("content_filter")) {
            throw new Failure("the LLM's reply was cut off");
        }
        String text = ChatText.received(content(choice.get("message")));
        if (text.isBlank()) {
            throw new Failure("the LLM's reply was empty");
        }
        return text;
    }

    /** A string, or a list of parts. */
    private static String content(JsonNode message) {
        JsonNode content = message.path("content");
        return content.isArray()
                ? content.valueStream()
                        .filter(part -> part.path("type").asText().equals("text"))
                        .map(part -> part.path("text").asText())
                        .collect(Collectors.joining())
                : content.asText("");
    }

    private static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException notJson) {
            return JSON.missingNode();
        }
    }

    private String refusal(Exchange.Response response, JsonNode body) {
        // A server's words about a wrong key often quote a part of it.
        boolean isAboutKey = response.status() == 401 || response.status() == 403;
        String cause = isAboutKey ? "it does not accept the key" : cause(response, body);
        return endpoint + " answered " + response.status()
                + (cause.isEmpty() ? "" : ": " + cause.substring(0, Math.min(cause.length(), MAX_CAUSE)));
    }

    private String cause(Exchange.Response response, JsonNode body) {
        String cause = Stream.of("/error/message", "/error", "/message", "/detail")
                .map(body::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse(response.status() / 100 == 3 ? "a redirect, which is not followed" : "");
        return (endpoint.key().isEmpty() ? cause : cause.replace(endpoint.key(), "***"))
                .replaceAll("\\s+", " ")
                .strip();
    }
}
