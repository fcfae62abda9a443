package dev.coedpilot.inference.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client against a stub on loopback, for what a sound service never does. */
class RemoteModelTest {
    private static final Text CODE = Text.of("a = 1\n");
    private static final LineRange LINE = new LineRange(0, 1);
    private static final Question QUESTION = new Question(
            new Prompt(
                    "",
                    List.of(Change.of(
                            "secret/folder/data.py", CODE, LINE, Collections.nCopies(100_000, "pasted = 1")))),
            Window.of("secret/folder/a.py", CODE, LINE, line -> false),
            Change.of("secret/folder/a.py", CODE, LINE, List.of()));
    private static final String SOUND =
            "200 {\"answers\": [{\"lines\": [\"a = 2\"], \"probability\": 0.5}], \"later\": 1}";

    /** Each is a status and a body. Without one, the stub never answers. */
    private final Queue<String> replies = new ConcurrentLinkedQueue<>();

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer stub;

    @BeforeEach
    void start() throws IOException {
        stub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        stub.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().get("Prefer")
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String reply = replies.poll();
            if (reply != null) {
                byte[] body = reply.substring(4).getBytes(UTF_8);
                exchange.sendResponseHeaders(Integer.parseInt(reply.substring(0, 3)), body.length);
                exchange.getResponseBody().write(body);
                exchange.close();
            }
        });
        stub.start();
    }

    @AfterEach
    void stop() {
        stub.stop(0);
    }

    @Test
    void sendsNoFolderAndOnlyTheStartOfAHugeEditAndWaitsOutAFullQueue() {
        replies.addAll(List.of("429 {}", SOUND));
        assertThat(client(60).answer(QUESTION, 1, Cancellation.NEVER))
                .containsExactly(new Answer(List.of("a = 2"), 0.5));
        assertThat(requests)
                .hasSize(2)
                .last()
                .asString()
                .startsWith("/team/v1/generate [wait=60]")
                .contains("data.py")
                .doesNotContain("secret")
                .hasSizeLessThan(10_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a = 2 | a\\nb     | does not answer as a model service does
            a = 2 | \\u001b[2J | does not answer as a model service does
            0.5   | 7         | does not answer as a model service does
            200 { | 502 <     | answered 502
            200 { | 500 {"error": "no hush here", | answered 500: no *** here
            """)
    void anAnswerThatCouldDamageAFileIsAFailure(String part, String instead, String cause) {
        replies.add(SOUND.replace(part, instead));
        assertThatThrownBy(() -> client(60).answer(QUESTION, 1, Cancellation.NEVER))
                .isInstanceOf(RemoteModel.Unavailable.class)
                .hasMessageContaining(cause);
    }

    @Test
    void silenceIsNoticedThoughEveryJobIsCancelledBeforeItsTimeOut() {
        RemoteModel client = client(1);
        assertThatThrownBy(() -> {
                    for (int job = 0; job < 20; job++) {
                        try {
                            client.answer(QUESTION, 1, cancelledIn(Duration.ofMillis(300)));
                        } catch (CancellationException typedOn) {
                            // The next round tries again.
                        }
                    }
                })
                .hasMessageContaining("gave no answer within 1 s");
    }

    @Test
    void aWaitOfLongAgoDoesNotCountAgainstAJob() throws InterruptedException {
        RemoteModel client = client(1);
        assertThatThrownBy(() -> client.answer(QUESTION, 1, cancelledIn(Duration.ofMillis(700))))
                .isInstanceOfAny(CancellationException.class, RemoteModel.Unavailable.class);
        Thread.sleep(1100);

        long start = System.nanoTime();
        assertThatThrownBy(() -> client.answer(QUESTION, 1, Cancellation.NEVER)).hasMessageContaining("no answer");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    private static Cancellation cancelledIn(Duration time) {
        long keystroke = System.nanoTime() + time.toNanos();
        return () -> System.nanoTime() > keystroke;
    }

    private RemoteModel client(int timeout) {
        return new RemoteModel(new ServiceAddress(
                "http://127.0.0.1:" + stub.getAddress().getPort() + "/team/", "hush", Duration.ofSeconds(timeout)));
    }
}
