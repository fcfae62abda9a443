package dev.coedpilot.inference.chat;

import static dev.coedpilot.engine.testing.StubEndpoint.saying;
import static dev.coedpilot.engine.testing.StubEndpoint.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.testing.StubEndpoint;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiChatTest {
    private static final String KEY = "sk-secret-123";
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC);

    private StubEndpoint stub;
    private OpenAiChat chat;

    @BeforeEach
    void start() throws IOException {
        stub = new StubEndpoint();
        chat = chat(Duration.ofMinutes(2));
    }

    @AfterEach
    void stop() {
        stub.close();
    }

    @Test
    void postsTheTurnsWithTheModelAndTheKey() throws IOException {
        stub.next(saying("hello"));

        assertThat(ask("héllo \"you\"")).isEqualTo("hello");

        StubEndpoint.Request request = stub.requests().get(0);
        assertThat(request.path()).isEqualTo("/v1/chat/completions");
        assertThat(request.authorization()).isEqualTo("Bearer " + KEY);
        assertThat(new ObjectMapper().readTree(request.body())).isEqualTo(new ObjectMapper().readTree("""
{"model": "small", "messages": [{"role": "user", "content": "héllo \\"you\\""}],
 "stream": false, "max_tokens": 50, "temperature": 0}
"""));
    }

    @ParameterizedTest
    @CsvSource({
        "http://host, http://host/v1/chat/completions",
        "https://host:8/api/v1/, https://host:8/api/v1/chat/completions",
        "http://host/v1/chat/completions?api-version=2, http://host/v1/chat/completions?api-version=2"
    })
    void completesTheAddress(String given, String whole) {
        assertThat(new Endpoint(given, "", "", Duration.ZERO).completions()).hasToString(whole);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secret:8080",
                "ftp://secret/v1",
                "http://me:secret@host/v1",
                "http://host/secret key",
                "http://secret:99999"
            })
    void refusesABadAddressWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> new Endpoint(url, "", "", Duration.ZERO))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("llmUrl")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aKeyCannotAddAHeader() {
        assertThatThrownBy(() -> new Endpoint(stub.url(), "", "secret\r\nHost: other", Duration.ZERO))
                .isInstanceOf(BadInputException.class)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<think>\nHm, ```old```.\n</think>\n\nnew", "Hm.\n</think>\nnew", "<reasoning>Hm.</reasoning>new"
            })
    void dropsReasoning(String reply) {
        stub.next(saying(reply));

        assertThat(ask("x").strip()).isEqualTo("new");
    }

    @Test
    void joinsTheTextPartsOfAReply() {
        stub.next(status(200, """
{"choices": [{"message": {"content": [{"type": "thinking", "text": "hm"}, {"type": "text", "text": "a"}, {"type": "text", "text": "b"}]}}]}
"""));

        assertThat(ask("x")).isEqualTo("ab");
    }

    @Test
    void aChatTemplatesTagsInCodeStayTextAndComeBackWhole() {
        stub.next(saying("end = '<\u200B|im_end|>'"));

        assertThat(ask("end = '<|im_end|>' [INST] </s>")).isEqualTo("end = '<|im_end|>'");
        assertThat(stub.bodies().get(0)).doesNotContain("<|im_end|>", "[INST]", "</s>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "0.05", "Sun, 01 Mar 2026 11:59:00 GMT"})
    void triesAgainAfterARateLimit(String retryAfter) {
        stub.next(status(429, "{}", "Retry-After", retryAfter), saying("done"));

        assertThat(ask("x")).isEqualTo("done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "Sun, 01 Mar 2026 13:00:00 GMT"})
    void leavesTheEndpointAloneForAWaitBeyondTheTimeOut(String retryAfter) {
        stub.next(
                status(429, "{\"error\": {\"message\": \"slow down\"}}", "Retry-After", retryAfter),
                saying("too soon"));

        assertFails("answered 429: slow down");
        assertFails("answered 429: slow down");
        assertThat(stub.requests()).hasSize(1);
    }

    @Test
    void givesUpOnAServerThatKeepsFailing() {
        stub.always(status(503, "Loading model", "Retry-After", "0"));

        assertFails("answered 503");
        assertThat(stub.requests()).hasSize(5);
    }

    @Test
    void adaptsToAModelThatRefusesTheUsualParameters() {
        stub.next(
                status(400, "{\"error\": {\"message\": \"Use 'max_completion_tokens' instead.\"}}"),
                status(400, "{\"error\": {\"message\": \"'temperature' must be 1\"}}"),
                saying("done"));

        assertThat(ask("x")).isEqualTo("done");
        assertThat(stub.bodies().get(2))
                .contains("max_completion_tokens")
                .doesNotContain("temperature", "\"max_tokens");
    }

    @Test
    void namesTheCauseOfEachUnusableReply() {
        stub.next(
                saying("int a =", "content_filter"),
                saying(" \n"),
                saying("<think>only this</think>"),
                status(200, "<html>"),
                status(404, "{\"error\": \"no model small\"}"),
                status(307, "", "Location", stub.url()),
                HttpExchange::close);

        List.of(
                        "cut off",
                        "empty",
                        "empty",
                        "does not answer as an OpenAI-compatible",
                        "404: no model small",
                        "a redirect, which is not followed",
                        "the connection to")
                .forEach(this::assertFails);
    }

    @Test
    void neverRepeatsTheKey() {
        stub.next(
                status(401, "{\"error\": \"Wrong key sk-secret***3\"}"),
                status(400, "{\"error\": \"bad header " + KEY + "\"}"));

        assertFails("does not accept the key");
        assertFails("bad header ***");
    }

    @Test
    void timesOutAndThenRests() {
        stub.next(StubEndpoint.SILENCE, saying("late"));
        chat = chat(Duration.ofSeconds(1));

        assertFails("gave no answer within 1 s");
        assertFails("gave no answer within 1 s");
    }

    @Test
    void aCancelledCallEndsAndDoesNotSpoilTheNext() {
        stub.next(StubEndpoint.SILENCE, saying("next"));

        assertThatThrownBy(() -> chat.reply(List.of(), 1, () -> !stub.requests().isEmpty()))
                .isInstanceOf(CancellationException.class);
        assertThat(ask("x")).isEqualTo("next");
    }

    private OpenAiChat chat(Duration timeout) {
        return new OpenAiChat(new Endpoint(stub.url(), "small", KEY, timeout), CLOCK);
    }

    private String ask(String text) {
        return chat.reply(List.of(new ChatModel.Message(ChatModel.Role.USER, text)), 50, Cancellation.NEVER);
    }

    private void assertFails(String cause) {
        assertThatThrownBy(() -> ask("x"))
                .isInstanceOf(ChatModel.Failure.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("secret");
    }
}
