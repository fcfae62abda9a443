package dev.coedpilot.inference.chat;

import static dev.coedpilot.engine.testing.StubEndpoint.saying;
import static dev.coedpilot.engine.testing.StubEndpoint.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.testing.StubEndpoint;
import dev.coedpilot.engine.text.Cancellation;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The limit of a reply, against mocks of what users of hosted and local models report. */
class ReasoningModelsTest {
    private static final Pattern LIMIT = Pattern.compile("\"(max_\\w+)\":(\\d+)");
    private static final String USUAL = "max_tokens=50";
    private static final String NONE = "none";
    private static final String GENEROUS = "max_tokens=8242";
    private static final StubEndpoint.Reply DONE = saying("done");
    private static final StubEndpoint.Reply THINKING = saying("<think>Let me see", "length");

    private StubEndpoint stub;
    private OpenAiChat chat;

    @BeforeEach
    void start() throws IOException {
        stub = new StubEndpoint();
        chat = new OpenAiChat(new Endpoint(stub.url(), "", "", Duration.ofMinutes(2)), Clock.systemUTC());
    }

    @AfterEach
    void stop() {
        stub.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"finish_reason\": \"length\", \"message\": {\"content\": \"\"}",
                "\"finish_reason\": \"length\", \"message\": {\"content\": null}",
                "\"finish_reason\": \"length\"",
                "\"finish_reason\": \"MAX_TOKENS\", \"message\": {}",
                "\"finish_reason\": \"length\", \"message\": {\"content\": \"<think>Hm\"}",
                "\"finish_reason\": \"length\", \"message\": {\"content\": \"int a\", \"reasoning_content\": \"Hm\"}"
            })
    void aModelThatReasonsItsLimitAwayGetsNoneFromThenOn(String choice) {
        stub.next(status(200, "{\"choices\": [{" + choice + "}]}"), DONE, DONE);

        assertThat(List.of(ask(), ask())).containsOnly("done");
        assertThat(limits()).containsExactly(USUAL, NONE, NONE);
    }

    @Test
    void oneLongAnswerDoesNotLiftTheLimitOfTheNext() {
        stub.next(saying("int a =", "length"), DONE, DONE);

        assertThat(List.of(ask(), ask())).containsOnly("done");
        assertThat(limits()).containsExactly(USUAL, NONE, USUAL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | {"error": {"message": "max_tokens has to exceed thinking.budget_tokens"}}
            400 | {"error": {"message": "Not finished, as the output limit was reached. Try a higher max_tokens."}}
            400 | {"error": {"message": "Expected a value >= 64", "param": "max_output_tokens"}}
            400 | [{"error": {"message": "maxOutputTokens is out of range"}}]
            400 | {"error": {"message": "Provider error", "metadata": {"raw": "max_tokens: 50 > 40"}}}
            400 | {"message": "'max_tokens' or 'max_completion_tokens' is too large: 50"}
            400 | {"error": {"message": "The maximum context length is 4096, and you asked for 4100"}}
            416 | {"message": "max_completion_tokens is limited for this model"}
            422 | {"detail": [{"msg": "max_tokens is too low", "input": {"temperature": 0}}]}
            422 | {"error": "inputs + max_new_tokens must be <= 4096"}
            """)
    void aRefusedLimitIsLeftOutForThatCallAlone(int status, String body) {
        stub.next(status(status, body), DONE, DONE);

        assertThat(List.of(ask(), ask())).containsOnly("done");
        assertThat(limits()).containsExactly(USUAL, NONE, USUAL);
    }

    @Test
    void aRenamedLimitThatIsTooLowIsLeftOutToo() {
        stub.next(
                refusing("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
                refusing("'temperature' must be 1"),
                refusing("max_tokens was reached"),
                status(200, """
                        {"choices": [{"message": {"content": "done"}}],
                         "usage": {"completion_tokens_details": {"reasoning_tokens": 640}}}"""),
                DONE);

        assertThat(List.of(ask(), ask())).containsOnly("done");
        assertThat(limits()).containsExactly(USUAL, "max_completion_tokens=50", "max_completion_tokens=50", NONE, NONE);
        assertThat(stub.bodies().get(4)).doesNotContain("temperature");
    }

    @Test
    void anEndpointThatWantsALimitOrHasALowOneOfItsOwnGetsAGenerousOne() {
        stub.next(THINKING, refusing("max_tokens: field required"), DONE, THINKING, DONE);

        assertThat(List.of(ask(), ask())).containsOnly("done");
        assertThat(limits()).containsExactly(USUAL, NONE, GENEROUS, NONE, GENEROUS);
    }

    @Test
    void aCallThatNoLimitHelpsEndsAndLeavesNothingBehind() {
        stub.next(THINKING, DONE, THINKING, refusing("max_tokens is too large: 8242"), DONE);

        assertThat(ask()).isEqualTo("done");
        assertThatThrownBy(this::ask).hasMessageContaining("cut off");
        assertThat(ask()).isEqualTo("done");
        assertThat(limits()).containsExactly(USUAL, NONE, NONE, GENEROUS, USUAL);
    }

    @Test
    void aModelThatNeverEndsGetsNoLimitBelowWhatItHasUsed() {
        stub.next(THINKING, status(200, """
                {"choices": [{"finish_reason": "length"}], "usage": {"completion_tokens": 32000}}"""));

        assertThatThrownBy(this::ask).hasMessageContaining("cut off");
        assertThat(limits()).containsExactly(USUAL, NONE);
    }

    @Test
    void whatDidNotLeadToAnAnswerIsNotRemembered() {
        stub.always(refusing("temperature and max_tokens are not supported; use max_completion_tokens instead"));
        assertThatThrownBy(this::ask).hasMessageContaining("answered 400: temperature and");
        assertThat(stub.requests()).hasSize(5);

        stub.next(DONE);
        assertThat(ask()).isEqualTo("done");
        assertThat(stub.bodies().get(5)).contains("\"max_tokens\":50", "\"temperature\":0");
    }

    @Test
    void anotherRefusalOrAFilteredReplyIsNotAskedAgain() {
        stub.next(refusing("no such model"), saying("int", "content_filter"));

        assertThatThrownBy(this::ask).hasMessageContaining("no such model");
        assertThatThrownBy(this::ask).hasMessageContaining("cut off");
        assertThat(limits()).containsExactly(USUAL, USUAL);
    }

    private static StubEndpoint.Reply refusing(String message) {
        return status(400, "{\"error\": {\"message\": \"" + message + "\"}}");
    }

    private String ask() {
        return chat.reply(List.of(new ChatModel.Message(ChatModel.Role.USER, "x")), 50, Cancellation.NEVER);
    }

    private List<String> limits() {
        return stub.bodies().stream()
                .map(LIMIT::matcher)
                .map(limit -> limit.find() ? limit.group(1) + "=" + limit.group(2) : NONE)
                .toList();
    }
}
