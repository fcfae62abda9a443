package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The matches of a {@link Repetition} once their texts have been through the gate.
 *
 * @param passed by path and line; none collide
 */
public record CheckedMatches(List<Passed> passed, List<LeftOut> leftOut) {
    public record Passed(FollowUp match, ChangeSet fix) {}

    /** @param reason a clause, such as "the text may not build" */
    public record LeftOut(Place place, String reason) {}

    /** @param reasons why some files may not be changed, by their paths */
    public CheckedMatches without(Map<String, String> reasons) {
        List<Passed> kept = new ArrayList<>();
        List<LeftOut> left = new ArrayList<>(leftOut);
        for (Passed each : passed) {
            Place place = each.match().place();
            Optional.ofNullable(reasons.get(place.path()))
                    .ifPresentOrElse(why -> left.add(new LeftOut(place, why)), () -> kept.add(each));
        }
        return new CheckedMatches(kept, left);
    }

    public ChangeSet fix() {
        ChangeSet.Builder all = new ChangeSet.Builder();
        passed.forEach(each -> all.add(each.fix()));
        return all.build();
    }
}
