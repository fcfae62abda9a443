package dev.coedpilot.bench.replay;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins places on adjacent lines, as a diff would show their changes in one hunk. */
final class Stretches {
    private Stretches() {}

    /** Each stretch stands where the first of its places stood. Gaps are joined to nothing. */
    static List<Place> of(List<Place> places) {
        Map<String, BitSet> covered = new HashMap<>();
        places.forEach(place -> covered.computeIfAbsent(place.path(), unused -> new BitSet())
                .set(place.range().start(), place.range().end()));
        return places.stream()
                .map(place ->
                        place.range().isEmpty() ? place : widened(place, requireNonNull(covered.get(place.path()))))
                .distinct()
                .toList();
    }

    private static Place widened(Place place, BitSet lines) {
        int start = place.range().start();
        return new Place(place.path(), new LineRange(lines.previousClearBit(start) + 1, lines.nextClearBit(start)));
    }
}
