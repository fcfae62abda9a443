package dev.coedpilot.bench.soak;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The lines that a soak prints. */
final class SoakReport {
    static final String HEADER = """
            | Tenth | Changes | Rounds | Resident MB, mean | Resident MB, peak | Live heap MB |
            | --- | --- | --- | --- | --- | --- |""";

    /** The first tenth still compiles code and fills caches. */
    private static final int WARM_TENTH = 2;

    private static final int CLASSES_SHOWN = 5;
    private static final double MEGABYTE = 1 << 20;

    private SoakReport() {}

    static String row(int number, MemorySample sample) {
        return String.format(
                Locale.ROOT,
                "| %d | %d | %d | %.0f | %.0f | %.1f |",
                number,
                sample.changes(),
                sample.resident().size(),
                sample.meanResident() / MEGABYTE,
                sample.peakResident() / MEGABYTE,
                sample.liveBytes() / MEGABYTE);
    }

    static List<String> growth(List<MemorySample> samples) {
        MemorySample warm = samples.get(WARM_TENTH - 1);
        MemorySample last = samples.get(samples.size() - 1);
        return List.of(
                String.format(
                        Locale.ROOT,
                        "Last tenth against tenth %d: resident %.2f, live heap %.2f",
                        WARM_TENTH,
                        last.meanResident() / warm.meanResident(),
                        (double) last.liveBytes() / warm.liveBytes()),
                "Classes that grew most: " + grownClasses(warm, last));
    }

    private static String grownClasses(MemorySample warm, MemorySample last) {
        return last.liveHeap().entrySet().stream()
                .map(now ->
                        Map.entry(now.getKey(), now.getValue() - warm.liveHeap().getOrDefault(now.getKey(), 0L)))
                .filter(growth -> growth.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(CLASSES_SHOWN)
                .map(growth -> growth.getKey() + " +" + growth.getValue() / 1024 + " KB")
                .collect(Collectors.joining(", "));
    }
}
