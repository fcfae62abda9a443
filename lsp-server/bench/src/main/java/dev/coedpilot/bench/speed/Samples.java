package dev.coedpilot.bench.speed;

import dev.coedpilot.bench.client.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All that was measured in one project. */
final class Samples {
    /** The milliseconds of the pause in which the server may work already. They count for a ratio of speeds. */
    private static final double HEAD_START = 150;

    private final Map<Measure, List<Double>> byMeasure = new EnumMap<>(Measure.class);
    private final List<Trace> rounds = new ArrayList<>();

    void add(Measure measure, double value) {
        byMeasure.computeIfAbsent(measure, unused -> new ArrayList<>()).add(value);
    }

    void addNanos(Measure measure, long nanos) {
        add(measure, nanos / 1e6);
    }

    void time(Measure measure, Runnable work) {
        long start = System.nanoTime();
        work.run();
        addNanos(measure, System.nanoTime() - start);
    }

    void addRound(Trace round) {
        rounds.add(round);
    }

    List<Double> of(Measure measure) {
        return byMeasure.getOrDefault(measure, List.of());
    }

    /** One value for each round, also for those that did without the stage. */
    List<Double> ofStage(String stage) {
        return rounds.stream()
                .map(round -> round.stages().getOrDefault(stage, 0.0))
                .toList();
    }

    /** The baseline's time for all steps over the server's. NaN if the baseline was left out. */
    double speedUp() {
        double window = of(Measure.BASELINE_WINDOW).stream()
                .mapToDouble(each -> each)
                .average()
                .orElse(Double.NaN);
        return window
                * sum(Measure.BASELINE_WINDOWS)
                / (sum(Measure.RANKED_LIST)
                        + HEAD_START * of(Measure.RANKED_LIST).size());
    }

    private double sum(Measure measure) {
        return of(measure).stream().mapToDouble(each -> each).sum();
    }
}
