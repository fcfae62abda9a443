package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.inference.service.Jobs;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.service.ModelService;
import dev.coedpilot.server.service.ServiceLimits;
import dev.coedpilot.server.service.Transformer;
import dev.coedpilot.server.settings.ComputeSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the language server has its model run, and what it does when that place fails. */
@Timeout(300)
class BackendsTest extends ServedLibrary {
    private static final String TOKEN = "only-for-this-test";

    private final List<Window> readRemotely = new CopyOnWriteArrayList<>();
    private final AtomicInteger readLocally = new AtomicInteger();
    private volatile boolean hasGpu;
    private volatile boolean isGpuBroken = true;
    private volatile boolean isServiceBroken;
    private ModelService service;

    @Override
    Backend load(LocalSetup setup) {
        Models real = model.models();
        boolean isOnGpu = hasGpu && setup.device() != ComputeSettings.Device.CPU;
        LineModel lines = (prompt, window) -> {
            if (isOnGpu && isGpuBroken) {
                throw new IllegalStateException("CUDA error: the device fell off the bus");
            }
            readLocally.incrementAndGet();
            return real.lines().label(prompt, window);
        };
        return new Backend(
                new Models(real.meter(), lines, real.edits(), real.scorer(), real.dependencies()),
                isOnGpu ? "gpu" : "cpu",
                2800,
                "",
                () -> {});
    }

    /** The server waits while the service works, so the two can share the model. */
    @BeforeEach
    void startTheService() {
        Transformer real = Transformer.of(model);
        LineModel lines = (prompt, window) -> {
            if (isServiceBroken) {
                throw new IllegalStateException();
            }
            readRemotely.add(window);
            return model.label(prompt, window);
        };
        service = new ModelService(
                new Transformer(lines, real.answers(), model, 1, 1),
                new Jobs.Model("shipped", "cpu", 2800),
                new ServiceLimits("127.0.0.1", 0, TOKEN, 4, 64));
    }

    @AfterEach
    void stopTheService() {
        service.close();
    }

    @BeforeEach
    void guess() {
        leaveAllToGuessing();
    }

    @Test
    void aServiceGivesWhatTheLocalModelDoesAndSeesNoFolders() {
        renameWith(service.url(), TOKEN);
        List<JsonNode> remote = locationsAndOptions();
        assertThat(lastStatus().get("device").asText()).isEqualTo("remote");
        assertThat(readLocally).hasValue(0);
        assertThat(readRemotely).extracting(Window::path).contains("loans.py", "reviews.py");

        configure("{serviceUrl: ''}");
        assertThat(locationsAndOptions())
                .usingElementComparator((one, other) -> one.equals(BackendsTest::compareRounded, other) ? 0 : 1)
                .isEqualTo(remote);
        assertThat(lastStatus().get("device").asText()).isEqualTo("cpu");
        assertThat(readLocally).hasPositiveValue();
    }

    private static int compareRounded(JsonNode one, JsonNode other) {
        return one.equals(other) || (one.isDouble() && Math.abs(one.asDouble() - other.asDouble()) < 1e-3) ? 0 : 1;
    }

    @Test
    void aServiceThatFailsMidwayCostsNoFlagAndIsTakenUpAgain() {
        isServiceBroken = true;
        renameWith(service.url(), TOKEN);
        assertUsesTheLocalModel("answered 500");

        isServiceBroken = false;
        ahead = Duration.ofMinutes(1);
        while (!lastStatus().get("device").asText().equals("remote")) {
            editor.flagsNow("loans.py");
        }
        assertThat(lastStatus().get("message").asText()).isEmpty();
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(readRemotely).isNotEmpty();
    }

    @Test
    void aPlaceThatIsTooLongIsNotSentAndIsNoFaultOfTheService() {
        folder.write("data.py", "é = 1\n".repeat(10_000));
        renameWith(service.url(), TOKEN);

        assertThat(server.error(
                                "coedpilot/options",
                                json("{uri: ?, range: ?}", editor.uri("data.py"), Editor.lines(0, 10_000)))
                        .toString())
                .contains("the model rewrites at most 1536");
        assertThat(lastStatus().get("device").asText()).isEqualTo("remote");
    }

    @Test
    void aServiceThatHasStopped() {
        renameWith(service.url(), TOKEN);
        editor.edits();
        service.close();
        assertUsesTheLocalModel("cannot connect to 127.0.0.1");
    }

    @Test
    void aWrongTokenIsNamedAndNoCodeIsSent() {
        renameWith(service.url(), "another");
        assertUsesTheLocalModel("401: the token is missing or wrong");
        assertThat(readRemotely).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{\"name\": \"x\", \"device\": \"gpu\", \"budget\": 9, \"labels\": [[]]}"})
    void whatIsNoModelServiceIsNotBelieved(String body) throws IOException {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, body.length());
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
        other.start();
        try {
            renameWith("http://localhost:" + other.getAddress().getPort(), "");
            assertUsesTheLocalModel("does not answer as a model service does");
        } finally {
            other.stop(0);
        }
    }

    @Test
    void afterAGpuFailsAutoGoesOnWithTheProcessorAndSaysWhyUntilItWorksAgain() {
        hasGpu = true;
        renameTheFunction("{}");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(readLocally).hasPositiveValue();
        assertThat(lastStatus().get("device").asText()).isEqualTo("cpu");
        assertThat(lastStatus().get("message").asText()).contains("not on a GPU", "fell off the bus");

        isGpuBroken = false;
        ahead = Duration.ofMinutes(6);
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(lastStatus().get("device").asText()).isEqualTo("gpu");
        assertThat(lastStatus().get("message").asText()).isEmpty();
    }

    @Test
    void aGpuThatWasInsistedOnIsNotReplaced() {
        hasGpu = true;
        editor.initialize("{}", "{device: 'gpu'}");
        renameTheFunction();
        editor.flagsNow("loans.py");
        assertThat(lastStatus().get("state").asText()).isEqualTo("failed");
        assertThat(readLocally).hasValue(0);
    }

    private void renameWith(String url, String token) {
        editor.initialize(
                "{}",
                "{automatic: false, serviceTimeout: 250, serviceUrl: '" + url + "', serviceToken: '" + token + "'}");
        renameTheFunction();
    }

    private List<JsonNode> locationsAndOptions() {
        return List.of(
                server.result("coedpilot/locations", json("{}")),
                server.result(
                        "coedpilot/options", json("{uri: ?, range: ?}", editor.uri("loans.py"), Editor.lines(4, 5))));
    }

    private void assertUsesTheLocalModel(String cause) {
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(readLocally).hasPositiveValue();
        assertThat(lastStatus().get("state").asText()).isEqualTo("ready");
        assertThat(lastStatus().get("device").asText()).isEqualTo("cpu");
        assertThat(lastStatus().get("message").asText()).contains("The model service is down", cause);
        assertThat(messages()).singleElement().asString().contains(cause);
    }
}
