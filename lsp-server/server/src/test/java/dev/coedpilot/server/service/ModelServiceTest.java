package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.model.AnswerScorer;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.inference.Placement;
import dev.coedpilot.inference.service.Jobs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The service in this JVM on the shipped model, with a client that writes its own JSON. */
@Timeout(300)
class ModelServiceTest {
    private static final String TOKEN = "only-for-this-test";
    private static final String PROMPT = """
            {"description": "", "priors": [{"path": "catalog.py", "above": [""], "before": ["def fetch_book(isbn):"],
              "below": ["    return shelves.get(isbn)"], "after": ["def load_book(isbn):"]}]}""";
    private static final String WINDOW = """
            {"path": "loans.py", "lines": [{"text": "import catalog", "edited": false},
              {"text": "book = fetch_book(isbn)", "edited": false}]}""";
    private static final String QUESTION = """
            {"prompt": %s, "window": %s, "place": {"path": "loans.py", "above": ["import catalog"],
              "before": ["book = fetch_book(isbn)"], "below": [], "after": []}}""".formatted(PROMPT, WINDOW);
    private static final String LOCATE = "{\"groups\": [{\"prompt\": " + PROMPT + ", \"windows\": [" + WINDOW + "]}]}";
    private static final String GENERATE = "{\"question\": " + QUESTION + ", \"count\": 3}";

    private static LocalModel model;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final CompletableFuture<Void> scoring = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private ModelService service;

    @BeforeAll
    static void loadTheModel() {
        model = LocalModel.load(ShippedPack.toRun(), Placement.CPU.inBatchesOf(64));
    }

    @AfterAll
    static void closeTheModel() {
        Optional.ofNullable(model).ifPresent(LocalModel::close);
    }

    /** A job to score the text "wait" holds the model's thread, and one to score "fail" fails. */
    @BeforeEach
    void start() {
        Transformer real = Transformer.of(model);
        AnswerScorer scorer = (question, lines) -> {
            if (lines.contains("wait")) {
                scoring.complete(null);
                released.join();
            } else if (lines.contains("fail")) {
                throw new IllegalStateException(question.toString());
            }
            return model.probability(question, lines);
        };
        service = new ModelService(
                new Transformer(real.lines(), real.answers(), scorer, real.windows(), real.searches()),
                new Jobs.Model("shipped", "cpu", 2800),
                new ServiceLimits("127.0.0.1", 0, TOKEN, 5, 64));
    }

    @AfterEach
    void stop() {
        released.complete(null);
        service.close();
    }

    @Test
    void answersEachJobInTheDocumentedForm() throws IOException {
        JsonNode labels = json(post("/v1/locate", LOCATE)).at("/labels/0");
        assertThat(labels.at("/0/keep").asDouble()).isGreaterThan(0.5);
        assertThat(labels.at("/1/replace").asDouble())
                .isGreaterThan(0.5)
                .isGreaterThan(labels.at("/1/insert").asDouble());
        JsonNode best = json(post("/v1/generate", GENERATE)).at("/answers/0");
        assertThat(best.at("/lines/0").asText()).isEqualTo("book = load_book(isbn)");
        assertThat(json(post("/v1/score", score("book = load_book(isbn)")))
                        .at("/probabilities/0")
                        .asDouble())
                .isCloseTo(best.get("probability").asDouble(), within(0.01));
        assertThat(send(request("/v1/model")).join().body())
                .isEqualTo("{\"name\":\"shipped\",\"device\":\"cpu\",\"budget\":2800}");
    }

    @Test
    void onlyTheHealthCheckNeedsNoToken() {
        for (String header : List.of("", "Bearer", "Bearer " + TOKEN + "x", "Bearer only", "Basic " + TOKEN, TOKEN)) {
            for (String route : List.of("/v1/locate", "/v1/model", "/metrics", "/nowhere")) {
                assertThat(status(request(route).setHeader("Authorization", header)))
                        .as(header)
                        .isEqualTo(401);
            }
        }
        assertThat(status(request("/health").setHeader("Authorization", ""))).isEqualTo(200);
        assertThat(status(request("/v1/model").header("Origin", "http://page.invalid")))
                .isEqualTo(403);
        assertThat(status(request("/nowhere"))).isEqualTo(404);
        assertThat(status(request("/v1/locate"))).isEqualTo(405);
    }

    @Test
    void withoutATokenItListensOnlyOnLoopback() {
        assertThatThrownBy(() -> new ServiceLimits("0.0.0.0", 0, " ", 1, 1)).hasMessageContaining("needs a token");
        assertThat(new ServiceLimits("0.0.0.0", 0, TOKEN, 1, 1).toString()).isEqualTo("0.0.0.0:0");
    }

    @Test
    void aRequestOverTheLimitGets413WhetherOrNotItTellsItsLength() {
        byte[] large = (" ".repeat(40 << 20) + LOCATE).getBytes(UTF_8);
        assertThat(status(request("/v1/locate").POST(HttpRequest.BodyPublishers.ofByteArray(large))))
                .isEqualTo(413);
        assertThat(status(request("/v1/locate")
                        .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))))
                .isEqualTo(413);
        assertThat(post("/v1/locate", " ".repeat(65_536 - LOCATE.length()) + LOCATE)
                        .join()
                        .statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/locate," + TOKEN + ",false,413",
        "/v1/locate," + TOKEN + ",true,413",
        "/v1/locate,wrong,false,401",
        "/nowhere," + TOKEN + ",true,404"
    })
    void aClientThatSendsAllBeforeItReadsLearnsWhyItWasRefused(
            String route, String token, boolean isChunked, int status) throws IOException {
        String body = " ".repeat(40 << 20);
        String rest = isChunked
                ? "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(body.length()) + "\r\n" + body
                        + "\r\n0\r\n\r\n"
                : sized(body);
        try (Socket socket = postRaw(route, token, rest)) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void theJobOfAClientThatHasGoneIsNotRunButThatOfOneThatOnlyStopsSendingIs() throws IOException {
        CompletableFuture<HttpResponse<String>> first = post("/v1/score", score("wait"));
        scoring.join();
        String large = LOCATE.replace(WINDOW, String.join(",", Collections.nCopies(400, WINDOW)));
        Socket gone = postRaw("/v1/locate", TOKEN, sized(large));
        try (Socket listening = postRaw("/v1/generate", TOKEN, sized(GENERATE))) {
            listening.shutdownOutput();
            awaitMetric("coedpilot_waiting_jobs 2.0");
            gone.close();
            awaitMetric("coedpilot_requests_total{route=\"/v1/locate\",status=\"499\"} 1.0");
            released.complete(null);

            assertThat(new String(listening.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200 OK")
                    .contains("book = load_book(isbn)");
        }
        assertThat(first.join().statusCode()).isEqualTo(200);
        assertThat(metrics()).doesNotContain("coedpilot_batch_jobs_count{route=\"/v1/locate\"}");
    }

    @Test
    void waitingJobsOfSeveralClientsRunTogetherAndOneTooManyGets429() throws IOException {
        JsonNode alone = json(post("/v1/locate", LOCATE));
        CompletableFuture<HttpResponse<String>> first = post("/v1/score", score("wait"));
        scoring.join();
        List<CompletableFuture<HttpResponse<String>>> waiting = List.of(
                post("/v1/locate", LOCATE),
                post("/v1/locate", LOCATE.replace("load_book", "get_book").replace("import catalog", "import a, b, c")),
                post("/v1/locate", LOCATE),
                post("/v1/generate", GENERATE),
                post("/v1/generate", GENERATE.replace("load_book", "get_book")));
        awaitMetric("coedpilot_waiting_jobs 5.0");

        HttpResponse<String> refused = post("/v1/locate", LOCATE).join();
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
        assertThat(json(send(request("/health"))).get("status").asText()).isEqualTo("overloaded");
        released.complete(null);

        assertThat(first.join().statusCode()).isEqualTo(200);
        assertThat(json(waiting.get(2)).at("/labels/0/1/replace").asDouble())
                .isCloseTo(alone.at("/labels/0/1/replace").asDouble(), within(1e-4));
        assertThat(json(waiting.get(3)).at("/answers/0/lines/0").asText()).isEqualTo("book = load_book(isbn)");
        assertThat(json(waiting.get(4)).at("/answers/0/lines/0").asText()).isEqualTo("book = get_book(isbn)");
        assertThat(metrics())
                .contains(
                        "coedpilot_batch_jobs_count{route=\"/v1/locate\"} 2",
                        "coedpilot_batch_jobs_sum{route=\"/v1/locate\"} 4.0",
                        "coedpilot_batch_jobs_count{route=\"/v1/generate\"} 1",
                        "coedpilot_requests_total{route=\"/v1/locate\",status=\"429\"} 1.0");
    }

    @Test
    void aJobThatTheModelCannotReadSpoilsNoOtherOfItsBatch() throws IOException {
        CompletableFuture<HttpResponse<String>> first = post("/v1/score", score("wait"));
        scoring.join();
        CompletableFuture<HttpResponse<String>> tooLong =
                post("/v1/generate", GENERATE.replace("[\"book = ", "[\"" + "x, 1; ".repeat(900)));
        CompletableFuture<HttpResponse<String>> sound = post("/v1/generate", GENERATE);
        awaitMetric("coedpilot_waiting_jobs 2.0");
        released.complete(null);

        assertThat(first.join().statusCode()).isEqualTo(200);
        assertThat(tooLong.join().statusCode()).isEqualTo(422);
        assertThat(tooLong.join().body()).contains("at most 1536");
        assertThat(json(sound).get("answers")).isNotEmpty();
    }

    @Test
    void aJobIsDroppedOnceItsClientHasStoppedWaitingEvenIfTheModelHangs() {
        CompletableFuture<HttpResponse<String>> first = post("/v1/score", score("wait"));
        scoring.join();
        CompletableFuture<HttpResponse<String>> hasty = send(request("/v1/locate")
                .header("Prefer", "handling=lenient, wait=1")
                .POST(HttpRequest.BodyPublishers.ofString(LOCATE)));

        assertThat(hasty.join().statusCode()).isEqualTo(503);
        released.complete(null);
        assertThat(first.join().statusCode()).isEqualTo(200);
    }

    @Test
    void noCodeComesBackInAnErrorOrReachesTheLog() {
        PrintStream stderr = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            for (String body : List.of(
                    "",
                    "null",
                    "[]",
                    "{}",
                    "fetch_book",
                    GENERATE + " fetch_book",
                    "[".repeat(5000),
                    GENERATE.replace("3}", "\"fetch_book\"}"),
                    GENERATE.replace("3}", "0}"),
                    GENERATE.replace("3}", "21}"),
                    GENERATE.replace("[]", "[null]"),
                    GENERATE.replace("false", "null"),
                    GENERATE.replace("\"lines\"", "\"fetch_book\""))) {
                HttpResponse<String> response = post("/v1/generate", body).join();
                assertThat(response.statusCode()).as(body).isEqualTo(400);
                assertThat(response.body()).startsWith("{\"error\":").doesNotContain("fetch_book");
            }
            assertThat(post("/v1/score", score("fail")).join().body()).isEqualTo("{\"error\":\"the model failed\"}");
            assertThat(status(request("/fetch_book"))).isEqualTo(404);
        } finally {
            System.setErr(stderr);
        }
        assertThat(log.toString(UTF_8) + metrics())
                .contains("IllegalStateException")
                .doesNotContain("fetch_book", TOKEN);
    }

    @Test
    void aModelThatKeepsFailingIsUnhealthyUntilItWorksAgain() {
        IntStream.range(0, 3).forEach(job -> post("/v1/score", score("fail")).join());
        assertThat(status(request("/health"))).isEqualTo(503);
        post("/v1/locate", LOCATE).join();
        assertThat(status(request("/health"))).isEqualTo(200);
    }

    @Test
    void whenItEndsItFinishesItsJobsAndTakesNoMore() {
        CompletableFuture<HttpResponse<String>> running = post("/v1/score", score("wait"));
        scoring.join();
        CompletableFuture<Void> closed = CompletableFuture.runAsync(service::close);
        while (status(request("/health")) == 200) {
            Thread.onSpinWait();
        }
        assertThat(post("/v1/locate", LOCATE).join().statusCode()).isEqualTo(503);
        released.complete(null);
        assertThat(running.join().statusCode()).isEqualTo(200);
        closed.join();
    }

    private static String score(String line) {
        return "{\"question\": " + QUESTION + ", \"texts\": [[\"" + line + "\"]]}";
    }

    private Socket postRaw(String route, String token, String rest) throws IOException {
        URI address = URI.create(service.url());
        Socket socket = new Socket(address.getHost(), address.getPort());
        String head = "POST " + route + " HTTP/1.1\r\nHost: service\r\nAuthorization: Bearer " + token + "\r\n";
        socket.getOutputStream().write((head + rest).getBytes(UTF_8));
        return socket;
    }

    private static String sized(String body) {
        return "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private void awaitMetric(String line) {
        while (!metrics().contains(line)) {
            Thread.onSpinWait();
        }
    }

    private String metrics() {
        return send(request("/metrics")).join().body();
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(service.url() + route)).header("Authorization", "Bearer " + TOKEN);
    }

    private CompletableFuture<HttpResponse<String>> post(String route, String body) {
        return send(request(route).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private int status(HttpRequest.Builder request) {
        return send(request).join().statusCode();
    }

    private static JsonNode json(CompletableFuture<HttpResponse<String>> response) throws IOException {
        assertThat(response.join().statusCode()).as(response.join().body()).isEqualTo(200);
        return new ObjectMapper().readTree(response.join().body());
    }
}
