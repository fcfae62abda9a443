package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.predict.Stopwatch;
import java.util.Locale;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.LogTraceParams;
import org.eclipse.lsp4j.TraceValue;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Tells a client that has turned traces on where the time of each round and request went. */
final class Tracing {
    private final LanguageClient client;
    private final Stopwatch stopwatch = new Stopwatch();
    private volatile boolean isOn;

    Tracing(LanguageClient client, @Nullable String level) {
        this.client = client;
        setLevel(level);
    }

    void setLevel(@Nullable String level) {
        isOn = TraceValue.Messages.equals(level) || TraceValue.Verbose.equals(level);
    }

    /** For the analysis thread. */
    Stopwatch stopwatch() {
        return stopwatch;
    }

    void finished(String work) {
        String stages = stopwatch.take().entrySet().stream()
                .map(stage -> String.format(
                        Locale.ROOT,
                        "%s %.2f ms",
                        stage.getKey().name().toLowerCase(Locale.ROOT),
                        stage.getValue().toNanos() / 1e6))
                .collect(Collectors.joining(", "));
        if (isOn) {
            client.logTrace(new LogTraceParams(work + ": " + stages));
        }
    }
}
