package dev.coedpilot.inference.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.model.ChatModel;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** One HTTP request and its whole response, within a deadline. */
final class Exchange {
    private static final int MAX_BYTES = 8 << 20;

    private final Endpoint endpoint;

    /** Some servers drop the body of a request that offers an upgrade to HTTP/2. */
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Response(int status, String retryHeader, String body) {
        /** The header holds seconds or a date. */
        Optional<Duration> retryAfter(Clock clock) {
            if (retryHeader.matches("\\d{1,9}(?:\\.\\d+)?")) {
                return Optional.of(Duration.ofMillis((long) (1000 * Double.parseDouble(retryHeader))));
            }
            try {
                return Optional.of(Duration.between(
                                clock.instant(),
                                ZonedDateTime.parse(retryHeader, DateTimeFormatter.RFC_1123_DATE_TIME)))
                        .map(wait -> wait.isNegative() ? Duration.ZERO : wait);
            } catch (DateTimeParseException noDate) {
                return Optional.empty();
            }
        }
    }

    Exchange(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** @throws ChatModel.Failure if no response comes */
    Response post(String json, Deadline deadline) {
        deadline.cancellation().check();
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.completions())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        if (!endpoint.key().isEmpty()) {
            request.header("Authorization", "Bearer " + endpoint.key());
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> pending = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(
                        part -> part.filter(unused -> body.size() <= MAX_BYTES).ifPresent(body::writeBytes)));
        try {
            HttpResponse<Void> response = await(pending, deadline);
            if (body.size() > MAX_BYTES) {
                throw new ChatModel.Failure(endpoint + " sent more than " + (MAX_BYTES >> 20) + " MB");
            }
            return new Response(
                    response.statusCode(),
                    response.headers().firstValue("Retry-After").orElse("").strip(),
                    body.toString(UTF_8));
        } finally {
            // That closes the connection, by which a server knows to stop writing.
            pending.cancel(true);
        }
    }

    private <T> T await(CompletableFuture<T> pending, Deadline deadline) {
        while (!pending.isDone()) {
            if (!deadline.leaves(Duration.ZERO)) {
                throw new ChatModel.Failure(endpoint + " gave no answer within "
                        + endpoint.timeout().toSeconds() + " s");
            }
            deadline.pause(Deadline.POLL);
        }
        try {
            return pending.join();
        } catch (CompletionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new ChatModel.Failure(
                    cause instanceof ConnectException
                            ? "cannot connect to " + endpoint
                            : "the connection to " + endpoint + " failed ("
                                    + cause.getClass().getSimpleName() + ")",
                    e);
        }
    }
}
