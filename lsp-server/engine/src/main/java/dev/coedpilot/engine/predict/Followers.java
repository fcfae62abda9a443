package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.follow.Follower;
import dev.coedpilot.engine.follow.idioms.Idioms;
import dev.coedpilot.engine.follow.literals.LiteralFollower;
import dev.coedpilot.engine.follow.names.NameFollower;
import dev.coedpilot.engine.follow.siblings.MissingMembers;
import dev.coedpilot.engine.follow.siblings.TwinFiles;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.history.Settled;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The rules that follow edits beside the ranker, and how their places join its list. */
public final class Followers {
    public static final List<Follower> ALL =
            List.of(new LiteralFollower(), new MissingMembers(), new TwinFiles(), new Idioms(), new NameFollower());

    /** What is left of the chance of a place that is listed only. */
    private static final double DISCOUNT = 0.1;

    /** A rule that is unsure may match a thousand places, of which so many are listed for each cause. */
    private static final int UNLIKELY_PER_CAUSE = 3;

    private static final double LIKELY = 0.5;

    private Followers() {}

    static FollowUps find(
            PredictionInput input, Function<Term, Occurrences> index, Scope scope, Cancellation cancellation) {
        return FollowUps.of(
                ALL.stream()
                        .map(Followers::discounted)
                        .map(Followers::failingAlone)
                        .toList(),
                new FollowInput(input, index, cancellation),
                scope);
    }

    static Follower discounted(Follower follower) {
        return input -> follower.find(input).stream()
                .map(each -> follower.mayFlag(each) ? each : each.withChance(DISCOUNT * each.chance()))
                .toList();
    }

    static Follower failingAlone(Follower follower) {
        return input -> Faults.orElse(() -> follower.find(input), List.of());
    }

    /**
     * Best first. Of two that overlap the surer stays, and where both have the same lines the rule gives the reason.
     */
    static List<Location> merged(List<Location> ranked, FollowUps followUps, Settled settled, double threshold) {
        Map<Place, Double> chances = new LinkedHashMap<>();
        Map<Edit, Integer> unlikely = new HashMap<>();
        for (FollowUp each : followUps.all()) {
            if (!settled.refutes(each.place(), Optional.of(each.cause()))
                    && (each.chance() >= Math.min(LIKELY, threshold)
                            || unlikely.merge(each.cause(), 1, Integer::sum) <= UNLIKELY_PER_CAUSE)) {
                chances.put(each.place(), each.chance());
            }
        }
        List<Location> all = new ArrayList<>();
        for (Location location : ranked) {
            List<FollowUp> rivals = followUps.sameAs(location.place()).stream()
                    .filter(rival -> chances.containsKey(rival.place()))
                    .toList();
            if (chances.containsKey(location.place())) {
                chances.merge(location.place(), location.confidence(), Math::max);
            } else if (rivals.stream().allMatch(rival -> rival.chance() < location.confidence())) {
                rivals.forEach(rival -> chances.remove(rival.place()));
                all.add(location);
            }
        }
        chances.forEach((place, chance) -> {
            FollowUp followUp = followUps.at(place).orElseThrow();
            // Rounded, so that the figure that users see is the one that decides the flag.
            double shown = Math.round(chance * 10_000) / 10_000.0;
            boolean isFlagged = shown >= threshold && settled.allowsFlag(place, Optional.of(followUp.cause()));
            all.add(new Location(place, shown, isFlagged, followUp.reason(), Optional.of(followUp.cause())));
        });
        all.sort(Comparator.comparingDouble(Location::confidence).reversed());
        return all;
    }
}
