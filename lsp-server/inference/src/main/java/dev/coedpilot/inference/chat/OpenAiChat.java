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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks an endpoint's {@code chat/completions}. It follows no redirect, so the key goes nowhere else. */
public final class OpenAiChat implements ChatModel {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_TRIES = 5;
    private static final int MAX_CAUSE = 200;
    private static final String CUT_OFF = "the LLM's reply was cut off";
    private static final Set<Integer> PASSING = Set.of(429, 500, 502, 503, 504);
    private static final Set<Integer> INVALID = Set.of(400, 416, 422);
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);

    /** After an endpoint has not answered at all, each further call would hold up the editor's flags as long again. */
    private static final Duration REST = Duration.ofMinutes(1);

    private final Endpoint endpoint;
    private final Clock clock;
    private final Exchange exchange;

    /** What the endpoint has shown of itself, in the last call that it answered. */
    private volatile Set<Parameters.Trait> traits = Set.of();

    private volatile @Nullable Outage outage;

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
        Parameters parameters = new Parameters(tokens, traits);
        boolean wasCutOff = false;
        for (int waits = 0; ; ) {
            Exchange.Response response = post(request(messages, parameters), deadline);
            JsonNode body = parse(response.body());
            if (response.status() == 200 && !body.hasNonNull("error")) {
                Completion completion = new Completion(body);
                if (!completion.hitTheLimit()) {
                    String answer = answer(completion);
                    traits = parameters.confirmedBy(completion);
                    return answer;
                }
                wasCutOff = true;
                if (!parameters.adaptToCutOff(completion)) {
                    throw forget(CUT_OFF);
                }
            } else if (PASSING.contains(response.status())) {
                Duration wait = response.retryAfter(clock).orElse(FIRST_WAIT.multipliedBy(1L << waits));
                if (++waits == MAX_TRIES
                        || !deadline.leaves(wait)
                        || body.at("/error/code").asText().equals("insufficient_quota")) {
                    throw rest(refusal(response, body), wait);
                }
                deadline.pause(wait);
            } else if (!INVALID.contains(response.status())) {
                throw new Failure(refusal(response, body));
            } else if (!parameters.adaptToRefusal(response.body())) {
                throw forget((wasCutOff ? CUT_OFF + ", and then " : "") + refusal(response, body));
            }
        }
    }

    /** Another model may stand behind the endpoint by now, so the next call starts afresh. */
    private Failure forget(String cause) {
        traits = Set.of();
        return new Failure(cause);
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

    private String request(List<Message> messages, Parameters parameters) {
        ObjectNode request = JSON.createObjectNode();
        if (!endpoint.model().isEmpty()) {
            request.put("model", endpoint.model());
        }
        ArrayNode turns = request.putArray("messages");
        messages.forEach(message -> turns.addObject()
                .put("role", message.role().name().toLowerCase(Locale.ROOT))
                .put("content", ChatText.toSend(message.text())));
        parameters.addTo(request.put("stream", false));
        return request.toString();
    }

    private String answer(Completion completion) {
        if (completion.isFiltered()) {
            throw new Failure(CUT_OFF + " by the endpoint's filter");
        }
        if (!completion.hasMessage()) {
            throw new Failure(endpoint + " does not answer as an OpenAI-compatible endpoint does");
        }
        String text = completion.text();
        if (text.isBlank()) {
            throw new Failure("the LLM's reply was empty");
        }
        return text;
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
        String cause = Stream.of("/error/message", "/0/error/message", "/error", "/message", "/detail")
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
