package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Picks the flags of rules that need not wait for the whole reading, which nearly always confirms them. Make one for
 * each prediction.
 */
final class EarlyFlags implements Pipeline.Preview {

    /** A place that is this far under the threshold is hardly ever flagged by one window. */
    private static final double REACH = 0.2;

    private final double threshold;
    private final BiConsumer<List<Location>, Prediction> listener;

    /** Whether the best window alone is worth ranking. With a model service, that costs a round trip. */
    private boolean mayGrow;

    /** @param listener gets flags, best first, with the ranking that they come from */
    EarlyFlags(double threshold, BiConsumer<List<Location>, Prediction> listener) {
        this.threshold = threshold;
        this.listener = listener;
    }

    @Override
    public void beforeReading(Supplier<Prediction> ranking) {
        Prediction unread = ranking.get();
        listener.accept(withRulesTexts(unread).filter(Location::flagged).toList(), unread);
        mayGrow = withRulesTexts(unread)
                .anyMatch(location -> !location.flagged() && location.confidence() >= threshold - REACH);
    }

    /** The other windows seldom lower the confidence of a place that was read. */
    @Override
    public void afterBestWindow(Supplier<Prediction> ranking) {
        if (mayGrow) {
            Prediction begun = ranking.get();
            listener.accept(
                    withRulesTexts(begun)
                            .filter(location ->
                                    location.flagged() && begun.labels().isInMiddle(FileLine.of(location.place())))
                            .toList(),
                    begun);
        }
    }

    private static Stream<Location> withRulesTexts(Prediction prediction) {
        return prediction.locations().stream().filter(location -> {
            Place place = location.place();
            return prediction.followUps().at(place).isPresent()
                    || prediction
                            .rewrites()
                            .drafts(place, prediction.input().snapshot().text(place.path()), 1)
                            .stream()
                            .anyMatch(Rewrites.Draft::isSound);
        });
    }
}
