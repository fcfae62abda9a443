package dev.coedpilot.inference.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** One HTTP request and its whole response, within a deadline. */
public final class Exchange {
    private static final int MAX_BYTES = 8 << 20;

    /** A host that is off the network would otherwise hold a request up until its deadline. */
    private static final Duration CONNECTING = Duration.ofSeconds(5);

    private static final int PROXY_WANTS_CREDENTIALS = 407;
    private static final Pattern REFUSED_TUNNEL = Pattern.compile("Tunnel failed, got: (\\d+)");

    static {
        // By default Java drops a proxy's password from the request for a tunnel. It reads this once.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private final String secret;
    private final Duration timeout;
    private final Proxies proxies;
    private final HttpClient client;

    /** No response came. The message is one line that names the cause. */
    public static final class Silence extends RuntimeException {
        private final boolean isBroken;

        private Silence(String message, boolean isBroken, @Nullable Throwable cause) {
            super(message, cause);
            this.isBroken = isBroken;
        }

        /** Whether the connection broke, as one does that the server has closed for being idle. */
        public boolean isBroken() {
            return isBroken;
        }
    }

    public record Response(int status, String retryHeader, String body) {
        /** The header holds seconds or a date. */
        public Optional<Duration> retryAfter(Clock clock) {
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

    /**
     * @param secret the bearer token; empty if there is none
     * @param timeout that of the deadlines, to name in a failure
     */
    public Exchange(String secret, Duration timeout) {
        this(secret, timeout, System.getenv());
    }

    Exchange(String secret, Duration timeout, Map<String, String> environment) {
        this.secret = secret;
        this.timeout = timeout;
        proxies = new Proxies(environment);
        // Some servers drop the body of a request that offers an upgrade to HTTP/2.
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECTING)
                .proxy(proxies)
                .build();
    }

    /** @throws Silence if no response comes */
    public Response post(URI address, String json, Map<String, String> headers, Deadline deadline) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        headers.forEach(request::header);
        return send(request, address, deadline);
    }

    public Response get(URI address, Deadline deadline) {
        return send(HttpRequest.newBuilder(address), address, deadline);
    }

    private Response send(HttpRequest.Builder request, URI address, Deadline deadline) {
        deadline.cancellation().check();
        Optional<HttpProxy> proxy = proxyOf(address);
        String host =
                address.getRawAuthority() + proxy.map(via -> " through " + via).orElse("");
        // Not by an Authenticator, with which Java drops the Authorization header.
        proxy.map(HttpProxy::credentials)
                .filter(credentials -> !credentials.isEmpty())
                .ifPresent(credentials -> request.header("Proxy-Authorization", "Basic " + credentials));
        if (!secret.isEmpty()) {
            request.header("Authorization", "Bearer " + secret);
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> pending = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(
                        part -> part.filter(unused -> body.size() <= MAX_BYTES).ifPresent(body::writeBytes)));
        try {
            HttpResponse<Void> response = await(pending, host, proxy, deadline);
            if (response.statusCode() == PROXY_WANTS_CREDENTIALS && proxy.isPresent()) {
                throw new Silence(proxy.get() + " answered 407: " + proxy.get().whyUnauthorized(), false, null);
            }
            if (body.size() > MAX_BYTES) {
                throw new Silence(host + " sent more than " + (MAX_BYTES >> 20) + " MB", false, null);
            }
            return new Response(
                    response.statusCode(),
                    response.headers().firstValue("Retry-After").orElse("").strip(),
                    proxy.map(via -> via.masked(body.toString(UTF_8))).orElseGet(() -> body.toString(UTF_8)));
        } finally {
            // That closes the connection, by which a server knows to stop writing.
            pending.cancel(true);
        }
    }

    private Optional<HttpProxy> proxyOf(URI address) {
        try {
            return proxies.of(address);
        } catch (BadInputException e) {
            throw new Silence(String.valueOf(e.getMessage()), false, e);
        }
    }

    private <T> T await(CompletableFuture<T> pending, String host, Optional<HttpProxy> proxy, Deadline deadline) {
        while (true) {
            try {
                return pending.get(Deadline.POLL.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException notYet) {
                deadline.cancellation().check();
                if (!deadline.leaves(Duration.ZERO)) {
                    throw new Silence(host + " gave no answer within " + timeout.toSeconds() + " s", false, notYet);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Silence("the wait for " + host + " was interrupted", false, e);
            } catch (ExecutionException e) {
                throw silence(host, proxy, Objects.requireNonNullElse(e.getCause(), e));
            }
        }
    }

    private static Silence silence(String host, Optional<HttpProxy> proxy, Throwable failure) {
        if (failure instanceof ConnectException && proxy.isPresent()) {
            return new Silence("cannot connect to " + proxy.get(), false, failure);
        }
        Matcher tunnel = REFUSED_TUNNEL.matcher(String.valueOf(failure.getMessage()));
        if (tunnel.find()) {
            return new Silence("cannot connect to " + host + ", which answered " + tunnel.group(1), false, failure);
        }
        if (failure instanceof ConnectException || failure instanceof HttpConnectTimeoutException) {
            return new Silence("cannot connect to " + host, false, failure);
        }
        if (failure instanceof SSLHandshakeException) {
            // The innermost cause tells an unknown issuer from an expired certificate or another host's.
            Throwable root = failure;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            return new Silence("TLS with " + host + " failed: " + root.getMessage(), false, failure);
        }
        return new Silence(
                "the connection to " + host + " failed (" + failure.getClass().getSimpleName() + ")", true, failure);
    }
}
