package dev.coedpilot.server.service;

import dev.coedpilot.engine.text.Cancellation;
import io.netty.handler.codec.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What a connection asks of the service. */
interface Router {
    interface Handler {
        /**
         * The reply is put together on the connection's thread, which spares the model's.
         *
         * @param abandonment tells that the client has gone
         * @throws Refused if the request is not taken
         */
        CompletableFuture<Supplier<Reply>> handle(String body, Cancellation abandonment);
    }

    /** @throws Refused before any of the body is kept */
    Handler route(HttpRequest head);

    void answered(HttpRequest head, int status, long nanos);
}
