package dev.coedpilot.inference.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** The body of a response that is no error. */
record Completion(JsonNode body) {
    boolean hasMessage() {
        return body.at("/choices/0").has("message");
    }

    /** Some gateways pass on their provider's word for it. */
    boolean hitTheLimit() {
        return finishReason().matches("(?i)length|max_tokens");
    }

    boolean isFiltered() {
        return finishReason().equals("content_filter");
    }

    /** Not every endpoint shows it, but tokens that ran out before any text went into reasoning. */
    boolean hasReasoned() {
        return !message().path("reasoning_content").asText("").isBlank()
                || !message().path("reasoning").asText("").isBlank()
                || content().contains("think>")
                || body.at("/usage/completion_tokens_details/reasoning_tokens").asInt() > 0
                || (hitTheLimit() && text().isBlank());
    }

    /** 0 if the endpoint does not tell. */
    int tokens() {
        return body.at("/usage/completion_tokens").asInt();
    }

    /** Without its reasoning. */
    String text() {
        return ChatText.received(content());
    }

    private String finishReason() {
        return body.at("/choices/0/finish_reason").asText();
    }

    private JsonNode message() {
        return body.at("/choices/0/message");
    }

    /** A string, or a list of parts. */
    private String content() {
        JsonNode content = message().path("content");
        return content.isArray()
                ? content.valueStream()
                        .filter(part -> part.path("type").asText().equals("text"))
                        .map(part -> part.path("text").asText())
                        .collect(Collectors.joining())
                : content.asText("");
    }
}
