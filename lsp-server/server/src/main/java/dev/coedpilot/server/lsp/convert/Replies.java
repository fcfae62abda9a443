package dev.coedpilot.server.lsp.convert;

import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The client's replies to the server's requests. */
public final class Replies {
    private static final Logger LOG = LoggerFactory.getLogger(Replies.class);

    private Replies() {}

    /** For a request that the server can do without, so never waits for. */
    @SuppressWarnings("FutureReturnValueIgnored") // This is where they end.
    public static void ignore(CompletableFuture<?> reply) {
        reply.exceptionally(error -> {
            LOG.debug("The client refused a request", error);
            return null;
        });
    }
}
