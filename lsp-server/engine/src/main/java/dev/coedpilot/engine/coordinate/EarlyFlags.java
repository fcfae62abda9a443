package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.stream.Stream;

/** Picks the flags of patterns that need not wait for the whole reading, which nearly always confirms them. */
record EarlyFlags(double threshold) {
    /** The ranker expects less of a place that was not read, so this far under the threshold is sure enough. */
    private static final double MARGIN = 0.12;

    /** A place to which the screen gives this much less than the threshold is hardly ever flagged by one window. */
    private static final double REACH = 0.3;

    /** Best first. Each has the screen's chance as its confidence. */
    List<Location> beforeReading(Prediction unread) {
        return withSoundDrafts(unread)
                .filter(location -> isSure(location, unread))
                .map(sure -> new Location(sure.place(), screened(sure, unread), true, sure.reason(), sure.cause()))
                .toList();
    }

    /** Whether the best window alone is worth ranking. With a model service, that costs a round trip. */
    boolean mayGrow(Prediction unread) {
        return withSoundDrafts(unread)
                .anyMatch(location -> !isSure(location, unread) && screened(location, unread) >= threshold - REACH);
    }

    /** Best first. The other windows seldom lower the confidence of a place that was read. */
    List<Location> whileReading(Prediction begun) {
        return withSoundDrafts(begun).filter(Location::flagged).toList();
    }

    private boolean isSure(Location location, Prediction unread) {
        return location.confidence() >= threshold - MARGIN && screened(location, unread) >= threshold;
    }

    private static double screened(Location location, Prediction prediction) {
        return prediction.cases().stream()
                .filter(found -> found.place().equals(location.place()))
                .mapToDouble(found -> Math.floor(found.screened() * 100) / 100)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Location> withSoundDrafts(Prediction prediction) {
        return prediction.locations().stream().filter(location -> {
            Place place = location.place();
            return prediction
                    .rewrites()
                    .drafts(place, prediction.moment().snapshot().text(place.path()), 1)
                    .stream()
                    .anyMatch(Rewrites.Draft::isSound);
        });
    }
}
