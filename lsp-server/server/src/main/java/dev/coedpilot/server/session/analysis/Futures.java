package dev.coedpilot.server.session.analysis;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Chains work onto a request's result. */
public final class Futures {
    private Futures() {}

    /** Unlike {@code thenApply}, it passes the client's cancellation back. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its outcome is that of the result, which the caller gets.
    public static <T, R> CompletableFuture<R> then(CompletableFuture<T> first, Function<T, R> next) {
        CompletableFuture<R> result = first.thenApply(next);
        result.whenComplete((value, error) -> first.cancel(false));
        return result;
    }
}
