package dev.coedpilot.server.lsp.transport;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TransportTest {
    /** The server would otherwise exit with 1, as if the client had left. */
    @Test
    void aFaultThatKillsTheReaderReachesTheCaller() {
        Listener server = new Listener();
        Transport transport = new Transport(OutputStream.nullOutputStream(), server);
        transport.listen(new InputStream() {
            @Override
            public int read() {
                throw new OutOfMemoryError("Java heap space");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        });
        server.exited.join();

        assertThatThrownBy(transport::close).hasCauseInstanceOf(OutOfMemoryError.class);
    }

    private static final class Listener implements Transport.Receiver {
        final CompletableFuture<Boolean> exited = new CompletableFuture<>();

        @Override
        public CompletableFuture<?> request(String method, Object parameter) {
            return new CompletableFuture<>();
        }

        @Override
        public void notify(String method, Object parameter) {}

        @Override
        public void lose(String uri, String cause) {}

        @Override
        public void exit() {
            exited.complete(true);
        }
    }
}
