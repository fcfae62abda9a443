package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Picks the flags of patterns that need not wait for the whole reading, which nearly always confirms them. Make one for
 * each prediction.
 */
final class EarlyFlags implements Pipeline.Preview {
    /** The ranker expects less of a place that was not read, so this far under the threshold is sure enough. */
    private static final double MARGIN = 0.12;

    /** A place to which the screen gives this much less than the threshold is hardly ever flagged by one window. */
    private static final double REACH = 0.3;

    private final double threshold;
    private final BiConsumer<List<Location>, Prediction> listener;

    /** Whether the best window alone is worth ranking. With a model service, that costs a round trip. */
    private boolean mayGrow;

    /** @param listener gets flags, best first, with the ranking that they come from */
    EarlyFlags(double threshold, BiConsumer<List<Location>, Prediction> listener) {
        this.threshold = threshold;
        this.listener = listener;
    }

    /** Each of these flags has the screen's chance as its confidence. */
    @Override
    public void beforeReading(Supplier<Prediction> ranking) {
        Prediction unread = ranking.get();
        listener.accept(
                Stream.concat(
                                followersFlags(unread),
                                withSoundDrafts(unread)
                                        .filter(location -> isSure(location, unread))
                                        .map(sure -> new Location(
                                                sure.place(),
                                                screened(sure, unread),
                                                true,
                                                sure.reason(),
                                                sure.cause())))
                        .toList(),
                unread);
        mayGrow = withSoundDrafts(unread)
                .anyMatch(location -> !isSure(location, unread) && screened(location, unread) >= threshold - REACH);
    }

    /** The other windows seldom lower the confidence of a place that was read. */
    @Override
    public void afterBestWindow(Supplier<Prediction> ranking) {
        if (mayGrow) {
            Prediction begun = ranking.get();
            listener.accept(withSoundDrafts(begun).filter(Location::flagged).toList(), begun);
        }
    }

    private boolean isSure(Location location, Prediction unread) {
        return location.confidence() >= threshold - MARGIN && screened(location, unread) >= threshold;
    }

    private static double screened(Location location, Prediction prediction) {
        return prediction.proposed().stream()
                .filter(found -> found.place().equals(location.place()))
                .mapToDouble(found -> Math.floor(found.screened() * 100) / 100)
                .findFirst()
                .orElseThrow();
    }

    /** The transformer has no say in these. */
    private static Stream<Location> followersFlags(Prediction prediction) {
        return prediction.locations().stream()
                .filter(location -> location.flagged()
                        && prediction.followUps().at(location.place()).isPresent());
    }

    private static Stream<Location> withSoundDrafts(Prediction prediction) {
        return prediction.locations().stream().filter(location -> {
            Place place = location.place();
            return prediction.followUps().at(place).isEmpty()
                    && prediction
                            .rewrites()
                            .drafts(place, prediction.input().snapshot().text(place.path()), 1)
                            .stream()
                            .anyMatch(Rewrites.Draft::isSound);
        });
    }
}
