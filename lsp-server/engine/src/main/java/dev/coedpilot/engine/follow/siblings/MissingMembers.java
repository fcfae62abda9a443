package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.Follower;
import java.util.ArrayList;
import java.util.List;

/** Follows a new constant, case, field, option or method to the lists that hold its siblings and lack it. */
public final class MissingMembers implements Follower {
    private static final double LEAST_CHANCE = 0.1;

    @Override
    public List<FollowUp> find(FollowInput input) {
        List<FollowUp> found = new ArrayList<>();
        for (Omission omission : Omissions.in(input)) {
            double chance = Evidence.chance(omission);
            if (chance >= LEAST_CHANCE) {
                found.add(omission.followUp(input, chance));
            }
        }
        return found;
    }
}
