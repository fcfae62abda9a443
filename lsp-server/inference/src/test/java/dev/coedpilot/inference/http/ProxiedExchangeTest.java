package dev.coedpilot.inference.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.testing.StubEndpoint;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.inference.chat.Endpoint;
import dev.coedpilot.inference.chat.OpenAiChat;
import dev.coedpilot.inference.service.RemoteModel;
import dev.coedpilot.inference.service.ServiceAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests for reserved names, which only the stub of a proxy ever sees. */
@Timeout(120)
@ExtendWith(WithoutJavaProxies.class)
class ProxiedExchangeTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final String ME_HUSH = "Basic bWU6aHVzaA==";
    private static final String STORE_PASSWORD = "changeit";

    /** Both of the product's clients, in a process whose environment is the test's. */
    static final class Clients {
        public static void main(String[] arguments) {
            System.out.println(
                    new OpenAiChat(new Endpoint("https://llm.invalid", "", "key", TIMEOUT), Clock.systemUTC())
                            .reply(List.of(), 1, Cancellation.NEVER));
            System.out.println(new RemoteModel(new ServiceAddress("http://team.invalid:8717", "token", TIMEOUT))
                    .describe()
                    .name());
        }

        private Clients() {}
    }

    @Test
    void bothClientsUseTheProxyAndATunnelKeepsTheKeyAndThePasswordApart(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store.p12");
        String reply = """
                {"choices": [{"message": {"content": "hello"}}], "name": "shipped", "device": "cpu", "budget": 1}""";
        try (StubProxy proxy = new StubProxy(200, reply, newIdentity(store))) {
            String said = run(
                    Map.of("HTTPS_PROXY", "http://me:hush@" + proxy.address(), "http_proxy", proxy.address()),
                    "java",
                    "-XX:TieredStopAtLevel=1",
                    "-Djdk.net.hosts.file=" + Files.createFile(folder.resolve("no-hosts")),
                    "-Djavax.net.ssl.trustStore=" + store,
                    "-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD,
                    "-cp",
                    System.getProperty("java.class.path"),
                    Clients.class.getName());

            assertThat(said.lines()).endsWith("hello", "shipped");
            assertThat(proxy.heads()).hasSize(3);
            assertThat(proxy.heads().get(0))
                    .startsWith("CONNECT llm.invalid:443 ")
                    .contains("Proxy-Authorization: " + ME_HUSH)
                    .doesNotContain("Bearer");
            assertThat(proxy.heads().get(1))
                    .startsWith("POST /v1/chat/completions ")
                    .contains("Authorization: Bearer key")
                    .doesNotContain("Basic");
            assertThat(proxy.heads().get(2))
                    .startsWith("GET http://team.invalid:8717/v1/model ")
                    .contains("Authorization: Bearer token")
                    .doesNotContain("Basic");
        }
    }

    @Test
    void anErrorPageThatQuotesTheCredentialsIsMasked() throws IOException {
        try (StubProxy proxy = new StubProxy(502, "failed: " + ME_HUSH, null)) {
            assertThat(post("http://llm.invalid", "me:hush@" + proxy.address()).body())
                    .isEqualTo("failed: Basic ***");
            assertThat(proxy.heads()).singleElement().asString().contains("Proxy-Authorization: " + ME_HUSH);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http  | ''       | 407 | PROXY answered 407: it wants a user and a password
            https | ''       | 407 | PROXY answered 407: it wants a user and a password
            http  | me:hush@ | 407 | PROXY answered 407: it refuses the user and password
            https | me:hush@ | 407 | PROXY answered 407: it refuses the user and password
            https | me:hush@ | 403 | cannot connect to llm.invalid through PROXY, which answered 403
            """)
    void aProxysRefusalIsNamedAndNotTriedAgain(String scheme, String user, int status, String cause)
            throws IOException {
        try (StubProxy proxy = new StubProxy(status, "hush", null)) {
            assertFails(
                    scheme + "://llm.invalid",
                    user + proxy.address(),
                    cause.replace("PROXY", "the proxy " + proxy.address() + " (ALL_PROXY)"));
            assertThat(proxy.heads()).hasSize(1);
        }
    }

    @Test
    void anUnreachableOrUnusableProxyIsBlamedAndNotTheTarget() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + notListening.getLocalPort();
            for (String target : List.of("http://llm.invalid", "https://llm.invalid")) {
                assertFails(target, "me:hush@" + address, "cannot connect to the proxy " + address + " (ALL_PROXY)");
                assertFails(target, "socks5://me:hush@" + address, "ALL_PROXY has the scheme socks5");
            }
        }
    }

    @Test
    void loopbackGoesDirectAndWithoutThePassword() throws IOException {
        try (StubProxy proxy = new StubProxy(200, "proxied", null);
                StubEndpoint local = new StubEndpoint()) {
            local.next(exchange -> StubEndpoint.status(
                            200, "password: " + exchange.getRequestHeaders().containsKey("Proxy-Authorization"))
                    .send(exchange));
            assertThat(post(local.url(), "me:hush@" + proxy.address()).body()).isEqualTo("password: false");
            assertThat(proxy.heads()).isEmpty();
        }
    }

    private static void assertFails(String target, String proxy, String cause) {
        assertThatThrownBy(() -> post(target, proxy))
                .hasMessageStartingWith(cause)
                .hasMessageNotContaining("hush")
                .isInstanceOfSatisfying(
                        Exchange.Silence.class,
                        silence -> assertThat(silence.isBroken()).isFalse());
    }

    private static Exchange.Response post(String target, String proxy) {
        return new Exchange("key", TIMEOUT, Map.of("ALL_PROXY", proxy))
                .post(URI.create(target), "{}", Map.of(), Deadline.in(TIMEOUT, Cancellation.NEVER));
    }

    private static SSLContext newIdentity(Path store) throws Exception {
        run(
                Map.of(),
                "keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=llm.invalid",
                "-keystore",
                store.toString(),
                "-storepass",
                STORE_PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray()), STORE_PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static String run(Map<String, String> variables, String tool, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).matches(".*_(proxy|options)"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }
}
