package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What the service tells Prometheus. No label comes from a client. */
final class Metrics {
    static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Counter requests = Counter.builder()
            .name("coedpilot_requests_total")
            .help("Requests that were answered, or whose client went first (499)")
            .labelNames("route", "status")
            .withoutExemplars()
            .register(registry);
    private final Histogram seconds = Histogram.builder()
            .name("coedpilot_request_duration_seconds")
            .help("From a request's headers to its answer, with its wait in the queue")
            .unit(Unit.SECONDS)
            .labelNames("route")
            .classicOnly()
            .withoutExemplars()
            .register(registry);
    private final Histogram batches = Histogram.builder()
            .name("coedpilot_batch_jobs")
            .help("Jobs that shared a pass")
            .labelNames("route")
            .classicOnly()
            .classicUpperBounds(1, 2, 4, 8, 16)
            .withoutExemplars()
            .register(registry);
    private final Gauge waiting = Gauge.builder()
            .name("coedpilot_waiting_jobs")
            .help("Jobs in the queue")
            .withoutExemplars()
            .register(registry);

    void answered(String route, int status, long nanos) {
        requests.labelValues(route, Integer.toString(status)).inc();
        seconds.labelValues(route).observe(Unit.nanosToSeconds(nanos));
    }

    void batch(String route, int jobs) {
        batches.labelValues(route).observe(jobs);
    }

    void waiting(int jobs) {
        waiting.set(jobs);
    }

    String text() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8);
    }
}
