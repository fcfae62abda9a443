package dev.coedpilot.engine.follow;

import java.util.List;

/** One family of rules. It keeps nothing from one prediction to the next. */
public interface Follower {
    /** In any order. They may overlap, and need not mind the scope or the lines that are closed to change. */
    List<FollowUp> find(FollowInput input);
}
