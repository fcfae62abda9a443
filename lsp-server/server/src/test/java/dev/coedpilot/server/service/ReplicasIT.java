package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.inference.service.RemoteModel;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.Library;
import dev.coedpilot.server.PackagedServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two packaged services behind a real nginx with the shipped configuration, and the product's own client. */
@Timeout(600)
class ReplicasIT {
    private static final String TOKEN = "only-for-this-test";
    private static final int CLIENTS = 50;
    private static final int ROUNDS = 2;

    @TempDir
    Path scratch;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Process> processes = new ArrayList<>();
    private final ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    private Nginx proxy;

    @AfterEach
    void stopAll() {
        clients.shutdownNow();
        Optional.ofNullable(proxy).ifPresent(Nginx::close);
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @BeforeEach
    void requireTheModelAndNginx() {
        ShippedPack.toRun();
        Nginx.program();
    }

    @Test
    void fiftyClientsLoseNoRequestWhenOneIsKilled() throws Exception {
        Process doomed = startReplica("doomed");
        Process survivor = startReplica("survivor");
        String doomedUrl = urlOf(doomed);
        proxy = Nginx.start(scratch, doomedUrl, urlOf(survivor), ";");

        List<Future<?>> work = new ArrayList<>();
        for (int client = 0; client < CLIENTS; client++) {
            String name = "load_book" + client;
            work.add(clients.submit(() -> followARename("http://127.0.0.1:" + proxy.port(), name)));
        }
        // It dies with jobs in hand.
        while (!isInTheThickOfIt(get(doomedUrl + "/metrics"))) {
            assertThat(work).anyMatch(each -> !each.isDone());
            Thread.sleep(20);
        }
        doomed.destroyForcibly();

        for (Future<?> each : work) {
            each.get();
        }
        assertThat(proxy.log()).containsAnyOf("upstream prematurely closed", "reset by peer");
        survivor.destroy();
        survivor.waitFor();
        assertThat(Files.readString(scratch.resolve("survivor.log"))).isEmpty();
    }

    @Test
    void aClientSpeaksTlsOnlyToAProxyThatItTrusts() throws Exception {
        String replica = urlOf(startReplica("replica"));
        Certificate certificate = Certificate.in(scratch);
        proxy = Nginx.start(
                scratch,
                replica,
                replica,
                " ssl; ssl_certificate %1$s; ssl_certificate_key %1$s;".formatted(certificate.pem()));
        String host = "127.0.0.1:" + proxy.port();

        assertThat(doctor(certificate.trustingOptions(), "https://" + host))
                .containsPattern("Service +ok .* on its cpu");
        assertThatThrownBy(
                        new RemoteModel(new ServiceAddress("https://" + host, TOKEN, Duration.ofMinutes(1)))::describe)
                .hasMessageStartingWith("TLS with " + host + " failed: ")
                .hasMessageContaining("certification path");
    }

    private String doctor(List<String> jvmOptions, String url) throws IOException {
        Process doctor = start(PackagedServer.command(jvmOptions, "doctor", "--serviceUrl=" + url)
                .redirectErrorStream(true));
        return new String(doctor.getInputStream().readAllBytes(), UTF_8);
    }

    private static boolean isInTheThickOfIt(String metrics) {
        return metrics.contains("coedpilot_requests_total{route=\"/v1/locate\"")
                && metrics.matches("(?s).*coedpilot_waiting_jobs ([5-9]|\\d\\d).*");
    }

    private static void followARename(String url, String name) {
        RemoteModel model = new RemoteModel(new ServiceAddress(url, TOKEN, Duration.ofMinutes(5)));
        LineRange first = new LineRange(0, 1);
        Text caller = Text.of("book = fetch_book(isbn)\n");
        Prompt prompt = new Prompt(
                "",
                List.of(Change.of("catalog.py", Text.of(Library.CATALOG), first, List.of("def " + name + "(isbn):"))));
        Window window = Window.of("loans.py", caller, first, line -> false);
        for (int round = 0; round < ROUNDS; round++) {
            assertThat(model.label(prompt, window)).hasSize(2);
        }
        // Each client's own name comes back, so no answer has gone to another.
        assertThat(model.answer(
                        new Question(prompt, window, Change.of("loans.py", caller, first, List.of())),
                        3,
                        Cancellation.NEVER))
                .extracting(Answer::lines)
                .contains(List.of("book = " + name + "(isbn)"));
    }

    private Process startReplica(String name) throws IOException {
        ProcessBuilder command = PackagedServer.command(List.of(), "serve", "--port=0", "--batch=128", "--device=cpu")
                .redirectError(scratch.resolve(name + ".log").toFile());
        return start(command);
    }

    private static String urlOf(Process replica) throws IOException {
        String line = replica.inputReader(UTF_8).readLine();
        assertThat(line).startsWith("Serving at http://127.0.0.1:");
        return line.split(" ", -1)[2];
    }

    private Process start(ProcessBuilder command) throws IOException {
        command.environment().put("COEDPILOT_SERVICE_TOKEN", TOKEN);
        Process process = command.start();
        processes.add(process);
        return process;
    }

    private String get(String url) throws IOException, InterruptedException {
        return http.send(
                        HttpRequest.newBuilder(URI.create(url))
                                .header("Authorization", "Bearer " + TOKEN)
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
