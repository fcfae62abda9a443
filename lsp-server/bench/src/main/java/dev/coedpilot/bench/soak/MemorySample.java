package dev.coedpilot.bench.soak;

import java.util.List;
import java.util.Map;

/**
 * The memory in one tenth of a run, in bytes.
 *
 * @param changes how many had been made at its end
 * @param resident one sample after each round
 * @param liveHeap by class, at its end
 */
record MemorySample(int changes, List<Long> resident, Map<String, Long> liveHeap) {
    double meanResident() {
        return resident.stream().mapToLong(bytes -> bytes).average().orElseThrow();
    }

    long peakResident() {
        return resident.stream().mapToLong(bytes -> bytes).max().orElseThrow();
    }

    long liveBytes() {
        return liveHeap.values().stream().mapToLong(bytes -> bytes).sum();
    }
}
