package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Case;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.Ranker;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The flags of patterns that are so sure that they need not wait for the transformer, which nearly always confirms them. */
record EarlyFlags(Ranker ranker, OptionGenerator withoutModel) {
    /** The ranker expects less of a place that was not read, so this far under the threshold is sure enough. */
    private static final double MARGIN = 0.12;

    /** Best first. Each has the screen's chance as its confidence. */
    List<Suggestion> in(Shortlist shortlist, Cancellation cancellation) {
        Prediction unread = Prediction.of(shortlist, new Labels(), ranker);
        Map<Place, Double> screened = unread.cases().stream().collect(Collectors.toMap(Case::place, Case::screened));
        List<Suggestion> flags = new ArrayList<>();
        for (Location location : unread.locations()) {
            Place place = location.place();
            double chance = Math.floor(screened.getOrDefault(place, 0.0) * 100) / 100;
            if (location.confidence() >= ranker.threshold() - MARGIN
                    && chance >= ranker.threshold()
                    && hasSoundDraft(unread, place)) {
                List<Option> options = withoutModel.optionsIfNeeded(
                        unread.moment(), unread.rewrites(), place, Predictor.DEFAULT_OPTIONS, cancellation);
                if (!options.isEmpty()) {
                    flags.add(new Suggestion(
                            new Location(place, chance, true, location.reason(), location.cause()), options));
                }
            }
        }
        return flags;
    }

    private static boolean hasSoundDraft(Prediction prediction, Place place) {
        return prediction
                .rewrites()
                .drafts(place, prediction.moment().snapshot().text(place.path()), 1)
                .stream()
                .anyMatch(Rewrites.Draft::isSound);
    }
}
