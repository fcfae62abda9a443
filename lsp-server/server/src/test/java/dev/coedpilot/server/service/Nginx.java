package dev.coedpilot.server.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coedpilot.engine.testing.ShippedPack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real nginx on loopback, with the configuration that the docs give. */
record Nginx(Process process, int port, Path folder) implements AutoCloseable {
    /** Another test may take a free port before nginx does. */
    private static final int TRIES = 3;

    /** Skips the test if there is none. */
    static Path program() {
        Optional<Path> program = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(folder -> Path.of(folder, "nginx"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "nginx is not installed");
        return program.get();
    }

    /** @param afterPort the rest of the listen directive, and any that follow it */
    static Nginx start(Path folder, String oneUrl, String otherUrl, String afterPort)
            throws IOException, InterruptedException {
        String site = Files.readString(ShippedPack.MODELS.resolveSibling("docs/examples/nginx.conf"))
                .replace("127.0.0.1:8717", URI.create(oneUrl).getAuthority())
                .replace("127.0.0.1:8718", URI.create(otherUrl).getAuthority());
        for (int tries = 1; ; tries++) {
            int port = freePort();
            Nginx nginx = new Nginx(
                    launch(folder, site.replace("127.0.0.1:8080;", "127.0.0.1:" + port + afterPort)), port, folder);
            if (nginx.comesUp()) {
                return nginx;
            }
            assertThat(tries).as("nginx has ended: %s", nginx.log()).isLessThan(TRIES);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    private static Process launch(Path folder, String site) throws IOException {
        String temporary = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(Collectors.joining(" "));
        Path configuration = Files.writeString(
                folder.resolve("nginx.conf"),
                "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
                        + "http { access_log off; proxy_read_timeout 5m; " + temporary + "\n" + site + "}");
        return new ProcessBuilder(program().toString(), "-p", folder.toString(), "-c", configuration.toString())
                .redirectError(folder.resolve("nginx.log").toFile())
                .start();
    }

    private boolean comesUp() throws InterruptedException {
        // It writes this file once it listens.
        while (!Files.exists(folder.resolve("nginx.pid"))) {
            if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
                return false;
            }
        }
        return true;
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("nginx.log"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
