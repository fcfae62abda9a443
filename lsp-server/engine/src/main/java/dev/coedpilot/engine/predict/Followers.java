package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.follow.Follower;
import dev.coedpilot.engine.follow.idioms.Idioms;
import dev.coedpilot.engine.follow.literals.LiteralFollower;
import dev.coedpilot.engine.follow.siblings.MissingMembers;
import dev.coedpilot.engine.follow.siblings.TwinFiles;
import dev.coedpilot.engine.history.Settled;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rules that follow edits beside the ranker, and how their places join its list. */
public final class Followers {
    public static final List<Follower> ALL =
            List.of(new LiteralFollower(), new MissingMembers(), new TwinFiles(), new Idioms());

    private Followers() {}

    /**
     * Best first. Of two that overlap the surer stays, and where both have the same lines the rule gives the reason.
     */
    static List<Location> merged(List<Location> ranked, FollowUps followUps, Settled settled, double threshold) {
        Map<Place, Double> chances = new LinkedHashMap<>();
        followUps.all().forEach(each -> chances.put(each.place(), each.chance()));
        List<Location> all = new ArrayList<>();
        for (Location location : ranked) {
            List<FollowUp> rivals = followUps.sameAs(location.place());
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
            boolean isFlagged = shown >= threshold && settled.allowsFlag(place, Optional.empty());
            all.add(new Location(place, shown, isFlagged, followUp.reason(), Optional.of(followUp.cause())));
        });
        all.sort(Comparator.comparingDouble(Location::confidence).reversed());
        return all;
    }
}
